package iterator_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestAMergeOfNoChildrenIsEmpty(t *testing.T) {
	it := merge()
	require.Empty(t, names(readAll(t, it)), "there is nowhere for an entry to come from")
	require.NoError(t, it.Err(), "the end of a merge is not an error")
}

func TestANewMergeIsAtNoEntryAndHasMovedNoChild(t *testing.T) {
	child := likeATable(put("a", 1))
	it := merge(child)
	it.Next()
	require.False(t, it.Valid(), "only First may bring a new merge to an entry")
	require.NoError(t, it.Err(), "nothing has failed")
	require.Zero(t, child.moves, "the moves of the child before First")
}

func TestMergeGivesAllEntriesByKeyAndNewestFirst(t *testing.T) {
	it := merge(
		over(put("b", 6), put("d", 8)),
		over(),
		over(put("a", 5), put("b", 9), put("e", 4)),
		over(put("b", 1), put("c", 2)),
	)
	want := []string{"a@5", "b@9", "b@6", "b@1", "c@2", "d@8", "e@4"}

	require.Equal(t, want, names(readAll(t, it)), "a merge must give every entry once, in order")
	require.NoError(t, it.Err(), "the end of a merge is not an error")
	require.Equal(t, want, names(readAll(t, it)), "First must start the merge again from the end")

	it.First()
	it.Next()
	require.Equal(t, want, names(readAll(t, it)), "First must start the merge again from the middle")
}

func TestAMergeKeepsTombstonesAndWhatTheyHide(t *testing.T) {
	tombstone := keys.Entry{Key: keys.New([]byte("a"), 2, record.Delete)}
	got := readAll(t, merge(over(put("a", 1)), over(tombstone)))
	require.Equal(t, []string{"a@2", "a@1"}, names(got), "a merge must leave nothing out")
	require.True(t, got[0].Key.IsTombstone(), "a@2 must still be a tombstone")
}

func TestAnEntryThatTwoChildrenHaveComesTwice(t *testing.T) {
	it := merge(over(put("a", 1), put("b", 2)), over(put("a", 1)))
	require.Equal(t, []string{"a@1", "a@1", "b@2"}, names(readAll(t, it)), "a merge must leave nothing out")
}

func TestAMergeWorksWithChildrenThatReuseTheirMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for childCount := 1; childCount <= 9; childCount++ {
		// We deal out sorted entries, three versions of each key, like a pack of cards.
		var want []keys.Entry
		hands := make([][]keys.Entry, childCount)
		for i := range 30 {
			entry := putValue(fmt.Sprint("key", i/3), keys.Seq(270-i), fmt.Sprint("value", i))
			want = append(want, entry)
			hand := random.IntN(childCount)
			hands[hand] = append(hands[hand], entry)
		}

		var children []iterator.Iterator
		for _, hand := range hands {
			children = append(children, likeATable(hand...))
		}
		got := readAll(t, merge(children...))
		require.Equal(t, names(want), names(got), "with %d children; a ? is a byte that was used after its child had moved", childCount)
	}
}

func TestAMergeMovesOneChildAtEachStepAndReadsNoValueUnasked(t *testing.T) {
	left := likeATable(put("a", 1), put("c", 3), put("e", 5))
	right := likeATable(put("b", 2), put("d", 4))
	it := merge(left, right)

	it.First()
	require.Equal(t, 2, left.moves+right.moves, "First must move each of the two children once")
	it.Next()
	require.Equal(t, 3, left.moves+right.moves, "Next must make just one more move")
	require.Equal(t, "b", string(it.Key().User), "the key after a")
	require.Zero(t, left.valuesRead+right.valuesRead, "a value may cost a read of the disk, and nobody has asked for one")
}

func TestAChildThatFailsAtOnceLeavesAMergeEmpty(t *testing.T) {
	for failing := range 3 {
		children := []iterator.Iterator{over(put("a", 1)), over(put("b", 2)), over(put("c", 3))}
		children[failing] = failingAfter()
		it := merge(children...)
		require.Empty(t, names(readAll(t, it)), "no entry can be trusted without child %d, which has failed", failing)
		require.ErrorIs(t, it.Err(), errBroken, "the merge must report the error of child %d", failing)
	}
}

func TestAnyChildsErrorStopsAMerge(t *testing.T) {
	for failing := range 2 {
		children := make([]iterator.Iterator, 2)
		children[failing] = failingAfter(put("b", 9))
		children[1-failing] = over(put("a", 1), put("c", 1))
		it := merge(children...)
		want := []string{"a@1", "b@9"}
		require.Equal(t, want, names(readAll(t, it)), `the merge must stop, since child %d may have had a newer "c"`, failing)
		require.ErrorIs(t, it.Err(), errBroken, "the merge must report the error of child %d", failing)
		requireStaysFailed(t, it)
	}
}

func TestAMergeReportsAtOnceThatAValueCouldNotBeRead(t *testing.T) {
	it := merge(over(put("b", 2)), likeATable(putValue("a", 1, unreadable)))
	it.First()
	require.NoError(t, it.Err(), "nobody has asked for the value yet")
	require.Nil(t, it.Value(), "the value that the child fails to read")
	require.ErrorIs(t, it.Err(), errBroken, "without an error, the nil would pass for an empty value")
	requireStaysFailed(t, it)
}
