package table_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestAScanGetsSeveralBlocksWithEachRead(t *testing.T) {
	entries := letteredEntries(slices.Repeat([]int{valueOfFullBlock}, 19)...)
	var lengths []int
	reader := openSpiedTable(t, entries, func(buffer []byte) error {
		lengths = append(lengths, len(buffer))
		return nil
	})

	requireScanGives(t, reader.NewIterator(), entries)
	require.Equal(t, []int{8 * 4096, 8 * 4096, 3 * 4096}, lengths, "the length of each read, for 19 blocks of 4096 bytes")
}

func TestAScanOfBlocksOfManySizesReadsEachOnce(t *testing.T) {
	sizes := slices.Repeat([]int{5000, 15_000, 20_000, 7000, 9000, 16_000, 50_000, 4000}, 2)
	entries := letteredEntries(sizes...)
	reader, file := openTable(t, entries)

	requireScanGives(t, reader.NewIterator(), entries)
	require.Less(t, file.bytesRead, len(file.data), "the bytes that a scan reads must be fewer than the file has")
}

func TestFirstReadsTheFirstBlockAgainOnlyIfItHasLeftTheBuffer(t *testing.T) {
	entries := letteredEntries(slices.Repeat([]int{valueOfFullBlock}, 9)...)
	reader, file := openTable(t, entries)

	it := reader.NewIterator()
	it.First()
	requireScanGives(t, it, entries)
	require.Equal(t, 2, file.reads, "the reads for First, and then for a scan of nine blocks that begins with First again")

	requireScanGives(t, it, entries)
	require.Equal(t, 4, file.reads, "the reads after a second scan, which began with only the ninth block in the buffer")
}

func TestABlockOfMoreThan32KiBIsReadWhole(t *testing.T) {
	// A value that is shorter than its key is not a large one.
	entries := letteredEntries(5000, 5000)
	entries = append(entries, put(bytes.Repeat([]byte("z"), 30_000), make([]byte, 10_000)))
	reader, _ := openTable(t, entries)
	requireScanGives(t, reader.NewIterator(), entries)
}

func TestReadaheadStopsBeforeALargeEntry(t *testing.T) {
	// All of these together would fit in one read.
	reader, file := openTable(t, entriesOfSizes(5000, 5000, 20_000, 1000))

	reader.NewIterator().First()
	require.InDelta(t, 10_000, file.bytesRead, 100, "the first read must take both small blocks, and leave the large value")
}

func TestAScanReusesItsBuffer(t *testing.T) {
	entries := entriesOfSizes(slices.Repeat([]int{valueOfFullBlock}, 24)...)
	buffers := map[*byte]bool{}
	reader := openSpiedTable(t, entries, func(buffer []byte) error {
		buffers[&buffer[0]] = true
		return nil
	})

	requireScanGives(t, reader.NewIterator(), entries)
	require.Equal(t, 1, len(buffers), "the number of buffers for three reads of the same length")
}

func TestAScanLeavesTheBlockCacheAlone(t *testing.T) {
	entries := letteredEntries(5000, 20_000, 5000)
	disk := simdisk.New()
	cache := table.NewCache(disk, ".", 1, 1<<20)
	reader := cachedReader(t, cache, writeTable(t, disk, 1, entries))

	requireScanGives(t, reader.NewIterator(), entries)
	require.Empty(t, blocksInCache(cache), "a scan must not fill the cache with its blocks, small or large")

	for _, entry := range entries {
		get(t, reader, entry.Key.User, writeSeq)
	}
	disk.FailNext(simdisk.Read, "", simdisk.ErrIO)
	_, err := readAll(reader.NewIterator())
	require.ErrorIs(t, err, simdisk.ErrIO, "a scan must not take blocks from the cache either, which would count as a use of them")
}
