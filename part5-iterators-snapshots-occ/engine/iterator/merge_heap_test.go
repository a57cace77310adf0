package iterator_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

func TestATieGoesToTheNewerSource(t *testing.T) {
	newest := putValue("b", 1, "newest")
	older := putValue("b", 1, "older")
	oldest := putValue("b", 1, "oldest")

	// The second child starts at the top of the heap, and must still lose the tie.
	it := merge(over(newest), over(put("a", 1), older), over(oldest))

	want := []keys.Entry{put("a", 1), newest, older, oldest}
	require.Equal(t, want, readAll(t, it), "equal keys must come in the order of their children")
}

func TestAMergeOrdersByTheFunctionThatItIsGiven(t *testing.T) {
	backwards := func(a, b keys.Internal) int {
		return 7 * keys.Compare(b, a) // Only the sign of a comparison has a meaning.
	}
	it := iterator.Merge(backwards, over(put("b", 1)), over(put("a", 1)), over(put("c", 1)))

	want := []keys.Entry{put("c", 1), put("b", 1), put("a", 1)}
	require.Equal(t, want, readAll(t, it), "the merge must call compare, and not keys.Compare")
}

func TestAStepOfAMergeCostsAtMostTwoComparisonsForEachLevelOfTheHeap(t *testing.T) {
	const keysEach = 20
	for _, levels := range []int{4, 6} {
		childCount := 1 << levels

		// The merge has to take from the children in turn, which is the worst case.
		var children []iterator.Iterator
		for child := range childCount {
			var entries []keys.Entry
			for i := range keysEach {
				entries = append(entries, put(fmt.Sprintf("%02d-%02d", i, child), 1))
			}
			children = append(children, over(entries...))
		}
		comparisons := 0
		countingCompare := func(a, b keys.Internal) int {
			comparisons++
			return keys.Compare(a, b)
		}

		merged := readAll(t, iterator.Merge(countingCompare, children...))

		require.Len(t, merged, childCount*keysEach, "the entries of %d children", childCount)
		isInOrder := slices.IsSortedFunc(merged, func(a, b keys.Entry) int {
			return keys.Compare(a.Key, b.Key)
		})
		require.True(t, isInOrder, "the entries of %d children must come in order", childCount)
		average := float64(comparisons) / float64(len(merged))
		require.Less(t, average, float64(2*levels), "the comparisons for each step, with %d children", childCount)
	}
}

func TestTheHeapHoldsJustTheChildrenThatAreAtAnEntry(t *testing.T) {
	it := merge(over(), over(put("b", 1)), over(put("a", 1)))
	a := iterator.Head{Child: 2, Key: put("a", 1).Key}
	b := iterator.Head{Child: 1, Key: put("b", 1).Key}

	it.First()
	require.Equal(t, []iterator.Head{a, b}, iterator.InspectHeap(it), "after First; an item's age is its index among all the children")
	it.Next()
	require.Equal(t, []iterator.Head{b}, iterator.InspectHeap(it), "after child 2 has run out")
}
