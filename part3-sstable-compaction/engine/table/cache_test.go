package table_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

func cachedReader(t *testing.T, cache *table.Cache, meta *table.Meta) *table.Reader {
	t.Helper()
	reader, err := cache.Reader(meta)
	require.NoError(t, err, "opening table %d", meta.Number)
	return reader
}

func TestABlockInTheCacheCostsNoRead(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, evenEntries(2000))
	cache := table.NewCache(disk, ".", 10, 1<<20)

	first := get(t, cachedReader(t, cache, meta), numberedKey(3000), writeSeq)
	require.False(t, first.Cached, "the first Get has to read its block")

	disk.SetHook(func(op simdisk.Op) error {
		return fmt.Errorf("the second Get must not touch the disk, but it asked for: %v", op)
	})
	second := get(t, cachedReader(t, cache, meta), numberedKey(3000), writeSeq)
	require.True(t, second.Cached, "the second Get must find the block in the cache")
	require.Equal(t, first.Entry, second.Entry, "a cached block must give the same answer")
}

func TestTheBlocksOfTwoTablesAreNotMixedUp(t *testing.T) {
	disk := simdisk.New()
	cache := table.NewCache(disk, ".", 10, 1<<20)
	key := []byte("key")

	for number := range uint64(2) {
		value := fmt.Append(nil, "from table ", number)
		meta := writeTable(t, disk, number, []keys.Entry{put(key, value)})
		lookup := get(t, cachedReader(t, cache, meta), key, writeSeq)
		require.Equal(t, string(value), string(lookup.Entry.Value), "each table must have its own block 0 in the cache")
	}
}
