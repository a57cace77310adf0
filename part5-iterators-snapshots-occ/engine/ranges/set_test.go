package ranges_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

func numberedKey(number int) string {
	return fmt.Sprintf("%07d", number)
}

func TestASetOfOneRangeCoversJustTheRangesWithinIt(t *testing.T) {
	for _, outer := range smallRanges() {
		var set ranges.Set
		set.Add(outer)
		for _, inner := range smallRanges() {
			want := strings.Contains(lettersIn(outer), lettersIn(inner))
			require.Equal(t, want, set.Covers(inner), "whether the %v are within the %v", inner, outer)
		}
	}
}

func TestASetOfTwoRangesIsTheirUnion(t *testing.T) {
	for _, first := range smallRanges() {
		for _, second := range smallRanges() {
			var set ranges.Set
			set.Add(first)
			set.All() // The first range is now in the sorted list, and the second will be a recent one.
			set.Add(second)

			all := set.All()
			require.Equal(t, lettersIn(first, second), lettersIn(all...), "the letters in the union of the %v and the %v", first, second)
			require.Equal(t, first.Overlaps(second), len(all) == 1, "the %v and the %v must become one only if they overlap, but All gives %v", first, second, all)
			require.Equal(t, min(first.Lower, second.Lower), all[0].Lower, "All must give the ranges in order, but gives %v", all)
		}
	}
}

func TestASetJoinsRangesThatOverlap(t *testing.T) {
	var set ranges.Set
	set.Add(ranges.Range{Lower: "x", Upper: "z"})
	set.Add(ranges.Range{Lower: "c", Upper: "f"})
	set.Add(ranges.Range{Lower: "a", Upper: "d"})
	set.Add(ranges.Range{Lower: "b", Upper: "c"})

	want := []ranges.Range{{Lower: "a", Upper: "f"}, {Lower: "x", Upper: "z"}}
	require.Equal(t, want, set.All(), "All must give the union, in order")
	require.True(t, set.Covers(ranges.Range{Lower: "b", Upper: "f"}), "the set has every key from b up to f")
	require.False(t, set.Covers(ranges.Range{Lower: "b", Upper: "y"}), "the set has a gap from f up to x")
}

func TestASetAgreesWithAPlainList(t *testing.T) {
	var set ranges.Set
	var list []ranges.Range
	listContains := func(key string) bool {
		return slices.ContainsFunc(list, func(r ranges.Range) bool { return r.Contains(key) })
	}

	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		start := random.IntN(2000)
		end := start + 1 + random.IntN(8)
		added := ranges.Range{Lower: numberedKey(start), Upper: numberedKey(end)}
		if i == 250 {
			added = ranges.Range{Lower: numberedKey(1500)} // This one has no end.
		}
		set.Add(added)
		list = append(list, added)

		for range 20 {
			key := numberedKey(random.IntN(2100))
			require.Equal(t, listContains(key), set.Overlaps(ranges.Point(key)), "whether the first %d ranges hold %q", len(list), key)
		}
	}

	all := set.All()
	for i := 1; i < len(all); i++ {
		require.Less(t, all[i-1].Lower, all[i].Lower, "All must give the ranges in order")
		require.False(t, all[i-1].Overlaps(all[i]), "All must join the %v with the %v", all[i-1], all[i])
	}
}
