package table_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestSeekInASortedRunFindsTheFirstEntryAtOrAfterItsTarget(t *testing.T) {
	entries := entriesOfSizes(10, 5000, 20_000, 10, 5000, 10)
	disk := simdisk.New()
	run := []*table.Meta{
		writeTable(t, disk, 1, entries[:4]),
		writeTable(t, disk, 2, entries[4:]),
	}
	it := table.NewCache(disk, ".", 2, 0).NewIterator(run)

	for i, entry := range slices.Backward(entries) {
		it.Seek(keys.At(entry.Key.User, writeSeq))
		require.True(t, it.Valid(), "a seek must find key %d", i)
		require.Equal(t, entry.Key, it.Key(), "a seek must find key %d", i)

		it.Seek(keys.At(entry.Key.User, writeSeq-1))
		rest, err := readRest(it)
		require.NoError(t, err)
		require.Equal(t, len(entries)-i-1, len(rest), "an earlier read must pass over key %d, and see all the entries after it", i)
	}
}

func TestOnlyTheFirstBlocksAfterASeekGoThroughTheBlockCache(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(5000, 5000, 5000, 5000)) // Each of these fills a block.
	reader := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), meta)

	it := reader.NewIterator()
	it.Seek(keys.At(numberedKey(1), writeSeq))
	_, err := readRest(it)
	require.NoError(t, err)

	require.True(t, get(t, reader, numberedKey(1), writeSeq).Cached, "the block that a seek lands in must be cached")
	require.True(t, get(t, reader, numberedKey(2), writeSeq).Cached, "the block after it must be cached")
	require.False(t, get(t, reader, numberedKey(3), writeSeq).Cached, "a scan that goes further must leave the cache alone")
}
