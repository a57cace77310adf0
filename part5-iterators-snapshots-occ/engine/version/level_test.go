package version_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestALevelsSizeIsTheSumOfItsTables(t *testing.T) {
	require.Zero(t, version.Level{}.Size(), "the size of a level with no tables")
	require.EqualValues(t, 5<<30+7, version.Level{{Size: 5 << 30}, {Size: 7}}.Size(), "the size of tables of 5 GiB and of 7 bytes")
}

func TestSortByKeyOrdersTablesByTheirFirstKeys(t *testing.T) {
	level := version.Level{tableOf(1, "b", "c"), tableOf(2, "k", "m"), tableOf(3, "ab", "z")}
	level.SortByKey()
	require.Equal(t, []uint64{3, 1, 2}, numbersOf(level), "the order of tables 1, 2 and 3, which start at b, k and ab")
}

func TestOverlappingIncludesTablesThatOnlyTouchTheRange(t *testing.T) {
	level := version.Level{tableOf(1, "a", "c"), tableOf(2, "f", "h"), tableOf(3, "k", "m")}
	overlapping := func(smallest, largest string) []uint64 {
		return numbersOf(level.Overlapping([]byte(smallest), []byte(largest)))
	}
	require.Equal(t, []uint64{1, 2}, overlapping("c", "f"), "both ends of the range are included")
	require.Equal(t, []uint64{2}, overlapping("g", "g"), "a range inside a table overlaps that table")
	require.Empty(t, overlapping("d", "e"), "a range between two tables overlaps neither")
}

func TestOverlappingIsRightForEveryRange(t *testing.T) {
	tables := version.Level{tableOf(4, "b", "d"), tableOf(1, "e", "e"), tableOf(3, "g", "i"), tableOf(2, "k", "l")}
	for count := range len(tables) + 1 {
		level := slices.Clone(tables[:count])
		var ranges []string
		for _, meta := range level {
			ranges = append(ranges, fmt.Sprintf("%d: %s to %s", meta.Number, meta.Smallest, meta.Largest))
		}

		for smallest := byte('a'); smallest <= 'm'; smallest++ {
			for largest := smallest; largest <= 'm'; largest++ {
				var want []uint64
				for _, meta := range tables[:count] {
					if meta.Largest[0] >= smallest && meta.Smallest[0] <= largest {
						want = append(want, meta.Number)
					}
				}
				got := level.Overlapping([]byte{smallest}, []byte{largest})
				require.Equal(t, want, numbersOf(got), "the tables that overlap %c to %c, of %q", smallest, largest, ranges)
			}
		}
		require.Equal(t, numbersOf(tables[:count]), numbersOf(level), "Overlapping must not change the level")
	}
}

func TestOverlappingDoesNotWalkAlongTheLevel(t *testing.T) {
	got := levelWithDecoys().Overlapping([]byte("3000"), []byte("3001"))
	firstFew := got[:min(len(got), 5)]
	require.Equal(t, []uint64{3000, 3001}, numbersOf(firstFew), "a binary search would never come to the decoys, which have the number 9999")
}
