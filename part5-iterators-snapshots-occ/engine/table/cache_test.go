package table_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func cachedReader(t *testing.T, cache *table.Cache, meta *table.Meta) *table.Reader {
	t.Helper()
	reader, err := cache.Reader(meta)
	require.NoError(t, err, "opening table %d", meta.Number)
	return reader
}

// diskWithSmallTables returns a disk with the tables 0, 1, 2 and so on, of one entry each.
func diskWithSmallTables(t *testing.T, count uint64) (*simdisk.Disk, []*table.Meta) {
	t.Helper()
	disk := simdisk.New()
	var metas []*table.Meta
	for number := range count {
		metas = append(metas, writeTable(t, disk, number, evenEntries(1)))
	}
	return disk, metas
}

// pathsDuring returns the path of each operation of one kind that work asks of the disk.
func pathsDuring(disk *simdisk.Disk, kind simdisk.Kind, work func()) []string {
	var paths []string
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == kind {
			paths = append(paths, op.Path)
		}
		return nil
	})
	defer disk.SetHook(nil)
	work()
	return paths
}

// An entry of entriesOfSizes with a value of this size makes a block of 4096 bytes,
// of which the last 4 are the checksum.
const valueOfFullBlock = 4070

// blocksInCache lists the blocks that the cache has of table 1.
func blocksInCache(cache *table.Cache) []int {
	var blocks []int
	for block := range 50 {
		if cache.HasBlock(1, block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func TestTheCacheKeepsTheReadersThatWereUsedLast(t *testing.T) {
	disk, metas := diskWithSmallTables(t, 3)
	cache := table.NewCache(disk, ".", 2, 0)
	readsForTable := func(number int) []string {
		return pathsDuring(disk, simdisk.Read, func() { cachedReader(t, cache, metas[number]) })
	}

	require.NotEmpty(t, readsForTable(0), "the first call for table 0 has to read its filter and index")
	require.NotEmpty(t, readsForTable(1), "the first call for table 1 has to read its filter and index")
	require.Empty(t, readsForTable(0), "with room for two readers, that of table 0 must still be there")
	require.NotEmpty(t, readsForTable(2), "the first call for table 2 has to read its filter and index")
	require.Empty(t, readsForTable(0), "table 0 was used after table 1, so its reader must have stayed")
	require.NotEmpty(t, readsForTable(1), "the reader of table 1 must have made room for that of table 2")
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

func TestTheBlocksOfOneTableAreNotMixedUp(t *testing.T) {
	entries := letteredEntries(5000, 5000, 5000) // Each of these fills a block.
	disk := simdisk.New()
	reader := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), writeTable(t, disk, 1, entries))

	for _, wantCached := range []bool{false, true} {
		for i, entry := range entries {
			lookup := get(t, reader, entry.Key.User, writeSeq)
			require.Equal(t, scannedEntry(entry), scannedEntry(lookup.Entry), "the entry in block %d", i)
			require.Equal(t, wantCached, lookup.Cached, "block %d must be in the cache at the second Get, and not at the first", i)
		}
	}
}

func TestTheBlockCacheCountsBytesAndKeepsTheBlocksThatWereUsedLast(t *testing.T) {
	const blockCost = 4092
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(slices.Repeat([]int{valueOfFullBlock}, 3)...))

	cases := []struct {
		capacity int64
		want     []int
	}{
		{capacity: 0, want: nil},
		{capacity: blockCost - 1, want: nil},
		{capacity: blockCost, want: []int{2}},
		{capacity: 2 * blockCost, want: []int{0, 2}},
		{capacity: 3 * blockCost, want: []int{0, 1, 2}},
	}
	for _, c := range cases {
		cache := table.NewCache(disk, ".", 1, c.capacity)
		for _, block := range []int{0, 1, 0, 2} {
			get(t, cachedReader(t, cache, meta), numberedKey(block), writeSeq)
		}
		require.Equal(t, c.want, blocksInCache(cache), "the blocks in a cache of %d bytes, after Gets in blocks 0, 1, 0 and 2, of %d bytes each", c.capacity, blockCost)
	}
}

func TestABlockThatCanNeverFitPushesNothingOut(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(5000, 20_000))
	cache := table.NewCache(disk, ".", 1, 10_000)
	reader := cachedReader(t, cache, meta)

	get(t, reader, numberedKey(0), writeSeq)
	require.True(t, get(t, reader, numberedKey(1), writeSeq).Found, "an entry must be found even if its block cannot be cached")
	require.Equal(t, []int{0}, blocksInCache(cache), "the blocks in a cache of 10,000 bytes, after one of 5000 and one of 20,000")
}

func TestBlocksOutlastTheirReaderAndAllTablesShareTheSpace(t *testing.T) {
	const blockCost = 4092
	disk := simdisk.New()
	cache := table.NewCache(disk, ".", 1, 2*blockCost)
	var metas []*table.Meta
	for number := range uint64(3) {
		metas = append(metas, writeTable(t, disk, number<<32, entriesOfSizes(valueOfFullBlock)))
	}

	var cached []bool
	for _, i := range []int{0, 1, 0, 2, 0, 1} {
		cache.Forget(99) // This must not touch the blocks of other tables.
		cached = append(cached, get(t, cachedReader(t, cache, metas[i]), numberedKey(0), writeSeq).Cached)
	}
	want := []bool{false, false, true, false, true, false}
	require.Equal(t, want, cached, "which Gets in the tables 0, 1, 0, 2, 0 and 1 find their block, with room for one reader and two blocks")
}
