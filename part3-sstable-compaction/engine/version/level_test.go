package version_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/version"
)

func TestOverlappingIncludesTablesThatOnlyTouchTheRange(t *testing.T) {
	level := version.Level{tableOf(1, "a", "c"), tableOf(2, "f", "h"), tableOf(3, "k", "m")}
	overlapping := func(smallest, largest string) []uint64 {
		return numbersOf(level.Overlapping([]byte(smallest), []byte(largest)))
	}
	require.Equal(t, []uint64{1, 2}, overlapping("c", "f"), "both ends of the range are included")
	require.Equal(t, []uint64{2}, overlapping("g", "g"), "a range inside a table overlaps that table")
	require.Empty(t, overlapping("d", "e"), "a range between two tables overlaps neither")
}
