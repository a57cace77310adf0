package table_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestAScanGetsSeveralBlocksWithEachRead(t *testing.T) {
	sizes := slices.Repeat([]int{4000}, 40) // Each of these fills a block.
	reader, file := openTable(t, entriesOfSizes(sizes...))

	_, err := readAll(reader.NewIterator())
	require.NoError(t, err)
	require.Equal(t, 5, file.reads, "eight of the forty blocks fit in each read of 32 KiB")
}

func TestReadaheadStopsBeforeALargeEntry(t *testing.T) {
	// All of these together would fit in one read.
	reader, file := openTable(t, entriesOfSizes(5000, 5000, 20_000, 1000))

	reader.NewIterator().First()
	require.InDelta(t, 10_000, file.bytesRead, 100, "the first read must take both small blocks, and leave the large value")
}

func TestAScanLeavesTheBlockCacheAlone(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, evenEntries(2000))
	reader := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), meta)

	_, err := readAll(reader.NewIterator())
	require.NoError(t, err)
	require.False(t, get(t, reader, numberedKey(0), writeSeq).Cached, "a scan must not fill the cache with its blocks")
}
