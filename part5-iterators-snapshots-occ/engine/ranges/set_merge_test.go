package ranges

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAMergeLeavesNoRecentRange(t *testing.T) {
	set := Set{
		sorted: []Range{{"a", "d"}, {"m", "p"}},
		recent: []Range{{"x", "z"}, {"c", "f"}, {"b", "c"}, {"p", "q"}},
	}

	set.merge()

	require.Equal(t, []Range{{"a", "f"}, {"m", "p"}, {"p", "q"}, {"x", "z"}}, set.sorted)
	require.Empty(t, set.recent, "each query would have to go through the recent ranges")
}

func TestAMergeBuildsANewSlice(t *testing.T) {
	for _, added := range []Range{{"a", "b"}, {"c", "n"}, {"o", "q"}, {"x", "z"}} {
		before := slices.Grow([]Range{{"b", "d"}, {"m", "p"}}, 10)
		set := Set{sorted: before, recent: []Range{added}}

		set.merge()

		require.Equal(t, []Range{{"b", "d"}, {"m", "p"}, {}}, before[:3], "a caller of All may still have the old list, when the %v are added", added)
	}
}

// No real set has such a list. It shows whether a merge spends time on sorting it again.
func TestAMergeSortsOnlyTheRecentRanges(t *testing.T) {
	set := Set{sorted: []Range{{"m", "p"}, {"a", "d"}}, recent: []Range{{"x", "z"}}}

	set.merge()

	require.Equal(t, "m", set.sorted[0].Lower, "a merge must take the order of the sorted list on trust")
}

func TestAMergeJoinsExactlyTheRangesThatOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 300 {
		// Bounds are single bytes. A bound is inner if some range goes on at both sides of it.
		const bounds = 60
		var set Set
		var added []Range
		var isCovered, isInner [bounds + 1]bool
		for range 1 + round/10 {
			lower := random.IntN(bounds)
			upper := min(lower+1+random.IntN(1+round%20), bounds)
			for i := lower; i < upper; i++ {
				isCovered[i] = true
				isInner[i] = isInner[i] || i > lower
			}
			r := Range{byteBound(lower, bounds), byteBound(upper, bounds)}
			added = append(added, r)
			set.recent = append(set.recent, r)
			if random.IntN(6) == 0 {
				set.merge()
			}
		}
		set.merge()

		var want []Range
		for i := range bounds {
			if isCovered[i] && !isInner[i] {
				want = append(want, Range{Lower: byteBound(i, bounds)})
			}
			if isCovered[i] {
				want[len(want)-1].Upper = byteBound(i+1, bounds)
			}
		}
		require.Equal(t, want, set.sorted, "the union of %v", added)
	}
}

// byteBound returns one of a row of bounds. The first and the last are no bound at all.
func byteBound(i, last int) string {
	if i == 0 || i == last {
		return ""
	}
	return string([]byte{byte(4 * i)})
}
