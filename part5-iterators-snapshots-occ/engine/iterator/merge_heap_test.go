package iterator_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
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

func TestLessCallsCompareOnceWhateverTheResult(t *testing.T) {
	for _, user := range []string{"a", "b", "c"} {
		comparisons := 0
		countingCompare := func(a, b keys.Internal) int {
			comparisons++
			return keys.Compare(a, b)
		}
		iterator.Merge(countingCompare, over(put("b", 1)), over(put(user, 1))).First()
		require.Equal(t, 1, comparisons, "the comparisons that put b@1 and %s@1 in order", user)
	}
}

// requireHeapMatches checks that a merge's heap has just those children that are at an entry.
func requireHeapMatches(t *testing.T, it iterator.Iterator, children []iterator.Iterator, when string) {
	t.Helper()
	var want, got []int
	for age, child := range children {
		if child.Valid() {
			want = append(want, age)
		}
	}
	for _, head := range iterator.InspectHeap(it) {
		got = append(got, head.Child)
	}
	slices.Sort(got)
	require.True(t, slices.Equal(want, got), "%s, the heap must have the children %v, but has %v", when, want, got)
}

// randomChildren returns iterators with a few entries each, and all those entries in the
// order of their merge. An entry's value is the index of its child.
func randomChildren(random *rand.Rand, count int) (children []iterator.Iterator, all []keys.Entry) {
	for age := range count {
		var entries []keys.Entry
		for _, n := range random.Perm(40)[:random.IntN(6)] {
			entries = append(entries, putValue(strconv.Itoa(n/4), keys.Seq(1+n%4), strconv.Itoa(age)))
		}
		children = append(children, likeATable(entries...))
		all = append(all, entries...)
	}
	slices.SortStableFunc(all, func(a, b keys.Entry) int { return keys.Compare(a.Key, b.Key) })
	return children, all
}

func TestRandomMovesOfAMergeAgreeWithASortedListAndEachStepIsCheap(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for _, childCount := range []int{0, 1, 2, 3, 4, 5, 8, 13, 70} {
		children, all := randomChildren(random, childCount)
		comparisons := 0
		countingCompare := func(a, b keys.Internal) int {
			comparisons++
			return (1 + comparisons%3) * keys.Compare(a, b)
		}
		it := iterator.Merge(countingCompare, slices.Clone(children)...)

		var rest []keys.Entry
		for move := range 300 {
			when := fmt.Sprintf("with %d children, after move %d", childCount, move)
			comparisons = 0
			switch random.IntN(20) {
			case 0:
				it.First()
				rest = all
			case 1, 2:
				target := keys.At([]byte(strconv.Itoa(random.IntN(10))), keys.Seq(random.IntN(6)))
				when += fmt.Sprintf(", a Seek to %s@%d", target.User, target.Seq())
				it.Seek(target)
				rest = slices.DeleteFunc(slices.Clone(all), func(e keys.Entry) bool { return keys.Compare(e.Key, target) < 0 })
			default:
				it.Next()
				rest = rest[min(1, len(rest)):]
				limit := 2 * math.Log2(float64(max(childCount, 1)))
				require.LessOrEqual(t, float64(comparisons), limit, "the comparisons of one Next, %s", when)
			}

			require.NoError(t, it.Err(), when)
			require.Equal(t, len(rest) > 0, it.Valid(), "Valid, %s", when)
			requireHeapMatches(t, it, children, when)
			if it.Valid() {
				got := []keys.Entry{{Key: it.Key(), Value: it.Value()}}
				require.Equal(t, names(rest[:1]), names(got), "the entry, whose value names its child, %s", when)
			}
		}
	}
}

func TestASeekMovesEachChildOnceAndReadsNoValue(t *testing.T) {
	early := likeATable(put("a", 1), put("b", 1), put("c", 1))
	late := likeATable(put("x", 1), put("y", 1), put("z", 1))
	it := merge(early, late)

	for i, user := range []string{"c", "z", "a"} {
		it.Seek(keys.At([]byte(user), 9))
		require.Equal(t, []int{i + 1, i + 1}, []int{early.moves, late.moves}, "the moves of the two children after %d seeks", i+1)
	}
	require.Zero(t, early.valuesRead+late.valuesRead, "the values read")
}

func TestAChildThatFailsStopsTheMergeAndLeavesTheHeapWhateverItsPlace(t *testing.T) {
	moves := map[string]func(iterator.Iterator){
		"Next": iterator.Iterator.Next,
		"Seek": func(it iterator.Iterator) { it.Seek(keys.At([]byte("b"), 9)) },
	}
	for name, move := range moves {
		for place := range 4 {
			children := []iterator.Iterator{over(put("c", 1)), over(), over(put("d", 1))}
			children = slices.Insert(children, place, failingAfter(put("a", 1)))
			it := merge(children...)
			it.First()

			move(it)

			require.False(t, it.Valid(), "Valid, after child %d has failed in %s", place, name)
			require.ErrorIs(t, it.Err(), errBroken, "Err, after child %d has failed in %s", place, name)
			for _, head := range iterator.InspectHeap(it) {
				require.NotEqual(t, place, head.Child, "a child that has failed in %s must leave the heap", name)
			}
			requireStaysFailed(t, it)
		}
	}
}
