package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestASmallValueSharesNoBlockWithALargeOne(t *testing.T) {
	sizes := []int{1, 1 << 20, 1}
	reader, file := openTable(t, entriesOfSizes(sizes...))

	for i, size := range sizes {
		file.resetCounts()
		lookup := get(t, reader, numberedKey(i), writeSeq)
		require.Equal(t, size, len(lookup.Entry.Value), "the length of value %d", i)
		require.Less(t, file.bytesRead, size+100, "a Get of %d bytes must read little more than that", size)
	}
}

func TestFinishCountsTheLargeEntries(t *testing.T) {
	const large = 16 << 10
	meta := writeTable(t, simdisk.New(), 1, entriesOfSizes(large, large-1, large))
	require.EqualValues(t, 2, meta.LargeEntries, "a value is large from 16 KiB on")
}
