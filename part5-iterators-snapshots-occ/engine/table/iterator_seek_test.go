package table_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestSeekInATableReadsOnlyTheBlockOfItsTarget(t *testing.T) {
	const count = 2000
	entries := evenEntries(count)
	reader, file := openTable(t, entries)
	it := reader.NewIterator()

	for _, i := range []int{0, count - 1, count / 2, 1} {
		file.resetCounts()
		it.Seek(keys.At(entries[i].Key.User, writeSeq))
		require.True(t, it.Valid(), "Seek must find %s", entries[i].Key.User)
		require.Equal(t, entries[i].Key, it.Key(), "Seek must find %s", entries[i].Key.User)
		require.Equal(t, 1, file.reads, "the reads for a Seek to %s", entries[i].Key.User)
		require.Less(t, file.bytesRead, 8<<10, "a Seek to %s must read one block, and no readahead", entries[i].Key.User)
	}
}

func TestSeekComparesALargeEntryByItsWholeInternalKeyAndDoesNotReadIt(t *testing.T) {
	entries := entriesOfSizes(100_000)
	key := entries[0].Key
	reader, file := openTable(t, entries)
	it := reader.NewIterator()

	it.Seek(keys.At(key.User, writeSeq))
	require.True(t, it.Valid(), "a read at the entry's sequence number must find it")
	it.Seek(keys.At(key.User, writeSeq-1))
	require.False(t, it.Valid(), "a read at an earlier sequence number must pass it")
	it.Seek(key)
	require.True(t, it.Valid(), "a Seek to the entry's own internal key must find it")

	require.Zero(t, file.reads, "only Value may read a large entry")
}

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

func TestSeekInASortedRunFindsItsTableByABinarySearch(t *testing.T) {
	const tables = 64
	disk := simdisk.New()

	// Only the last table has a file, so opening any other is an error.
	var run []*table.Meta
	for i := range tables - 1 {
		key := numberedKey(i)
		run = append(run, &table.Meta{Number: uint64(i + 1), Smallest: key, Largest: key})
	}
	wanted := put(numberedKey(tables), nil)
	run = append(run, writeTable(t, disk, tables, []keys.Entry{wanted}))

	// This decoy is out of order. A binary search for the last table never comes near it.
	run[1].Largest = []byte("zzz")

	it := table.NewCache(disk, ".", 2, 0).NewIterator(run)
	it.Seek(keys.At(wanted.Key.User, writeSeq))
	require.NoError(t, it.Err(), "a Seek to the last of %d tables must neither open the others nor look at each in turn", tables)
	require.True(t, it.Valid(), "the Seek must find the last table's key")

	it.Seek(keys.At(numberedKey(tables+1), writeSeq))
	require.False(t, it.Valid(), "a Seek past the last table must find nothing")
	require.NoError(t, it.Err(), "a Seek past the last table is not an error")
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

func TestEachSeekStartsTheCountOfCachedBlocksAfresh(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(5000, 5000, 5000, 5000, 5000, 5000))
	reader := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), meta)

	it := reader.NewIterator()
	it.Seek(keys.At(numberedKey(0), writeSeq))
	it.Seek(keys.At(numberedKey(3), writeSeq))
	_, err := readRest(it)
	require.NoError(t, err)

	require.True(t, get(t, reader, numberedKey(4), writeSeq).Cached, "the second block after the second Seek must be cached")
	require.False(t, get(t, reader, numberedKey(5), writeSeq).Cached, "what the first Seek did not use up must not carry over")
}

func TestASeekReportsAFailedRead(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(5000, 5000))
	it := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), meta).NewIterator()

	disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	it.Seek(keys.At(numberedKey(0), writeSeq))

	require.False(t, it.Valid(), "a Seek must not pass over a block that it cannot read")
	require.ErrorIs(t, it.Err(), simdisk.ErrIO)
}

func TestASeekDoesNotForgetThatAValueCouldNotBeRead(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(100_000, 10))
	it := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), meta).NewIterator()
	it.Seek(keys.At(numberedKey(0), writeSeq))
	disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	require.Nil(t, it.Value(), "a large value whose read fails")

	it.Seek(keys.At(numberedKey(1), writeSeq))

	require.False(t, it.Valid(), "a failure is for good")
	require.ErrorIs(t, it.Err(), simdisk.ErrIO, "the chain must keep the error of the segment that it leaves")
}

func TestABlockThatIsCachedAlreadyCountsAsOneOfTheFirstTwo(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(5000, 5000, 5000, 5000))
	reader := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), meta)
	get(t, reader, numberedKey(0), writeSeq)

	it := reader.NewIterator()
	reads := pathsDuring(disk, simdisk.Read, func() { it.Seek(keys.At(numberedKey(0), writeSeq)) })
	require.Empty(t, reads, "a Seek into a cached block must read nothing")
	_, err := readRest(it)
	require.NoError(t, err)

	require.False(t, get(t, reader, numberedKey(2), writeSeq).Cached, "the third block must not be cached, even if the first was a hit")
}

func TestOnlyASeekTurnsTheBlockCacheOnEvenForBlocksInTheReadahead(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, entriesOfSizes(5000, 5000, 5000, 5000))
	reader := cachedReader(t, table.NewCache(disk, ".", 1, 1<<20), meta)
	it := reader.NewIterator()
	_, err := readAll(it)
	require.NoError(t, err)

	it.Seek(keys.At(numberedKey(2), writeSeq))

	require.False(t, get(t, reader, numberedKey(0), writeSeq).Cached, "a scan from First must leave the cache alone")
	require.True(t, get(t, reader, numberedKey(2), writeSeq).Cached, "the block of a later Seek must be cached")
}

func TestALongScanAfterASeekUsesTheReadahead(t *testing.T) {
	reader, file := openTable(t, entriesOfSizes(slices.Repeat([]int{5000}, 8)...))
	it := reader.NewIterator()
	file.resetCounts()

	it.Seek(keys.At(numberedKey(0), writeSeq))
	rest, err := readRest(it)

	require.NoError(t, err)
	require.Equal(t, 8, len(rest), "the entries of eight blocks")
	require.Equal(t, 3, file.reads, "two blocks must be read singly, and the other six at once")
}
