package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

// writeRun writes a sorted run of three tables. Their numbers are not in the order of their keys.
func writeRun(t *testing.T, disk *simdisk.Disk, thirtyEntries []keys.Entry) []*table.Meta {
	t.Helper()
	return []*table.Meta{
		writeTable(t, disk, 2, thirtyEntries[:10]),
		writeTable(t, disk, 3, thirtyEntries[10:20]),
		writeTable(t, disk, 1, thirtyEntries[20:]),
	}
}

func TestARunOfNoTablesIsEmpty(t *testing.T) {
	cache := table.NewCache(simdisk.New(), ".", 1, 0)
	requireScanGives(t, cache.NewIterator(nil), nil)
}

func TestASortedRunReadsAsOneTable(t *testing.T) {
	entries := evenEntries(30)
	disk := simdisk.New()
	run := writeRun(t, disk, entries)
	requireScanGives(t, table.NewCache(disk, ".", 1, 0).NewIterator(run), entries)
}

func TestARunOpensATableOnlyWhenItGetsThere(t *testing.T) {
	disk := simdisk.New()
	run := writeRun(t, disk, evenEntries(30))
	cache := table.NewCache(disk, ".", 3, 0)

	opened := pathsDuring(disk, simdisk.Open, func() { cache.NewIterator(run).First() })
	require.Equal(t, []string{"000002.sst"}, opened, "the files that are opened to get to the first entry")
}

func TestAMissingTableStopsARunWithAnError(t *testing.T) {
	disk := simdisk.New()
	run := writeRun(t, disk, evenEntries(30))
	require.NoError(t, disk.Remove(filename.Table(run[1].Number)))
	cache := table.NewCache(disk, ".", 1, 0)

	got, err := readAll(cache.NewIterator(run))
	require.ErrorIs(t, err, corrupt.Err, "a table that is gone must not pass for an empty one")
	require.Equal(t, 10, len(got), "the iterator must give the ten entries of the first table, and stop")
}

func TestARunGetsEachReaderFromTheCacheAtItsTablesFirstEntry(t *testing.T) {
	disk := simdisk.New()
	run := writeRun(t, disk, evenEntries(30))
	cache := table.NewCache(disk, ".", 3, 0)

	it := cache.NewIterator(run)
	require.Zero(t, disk.OpenFiles(), "the files that NewIterator opens")
	it.First()
	for i := range 30 {
		require.Equal(t, 1+i/10, disk.OpenFiles(), "the files that have been opened at entry %d, of three tables of ten", i)
		it.Next()
	}
	for _, meta := range run {
		reads := pathsDuring(disk, simdisk.Read, func() { cachedReader(t, cache, meta) })
		require.Empty(t, reads, "the walk must have left the reader of table %d in the cache", meta.Number)
	}
}

func TestAnyDiskErrorStopsARunWithThatError(t *testing.T) {
	disk := simdisk.New()
	run := writeRun(t, disk, evenEntries(30))
	for failing := 1; ; failing++ {
		operations := 0
		disk.SetHook(func(simdisk.Op) error {
			operations++
			if operations == failing {
				return simdisk.ErrIO
			}
			return nil
		})
		_, err := readAll(table.NewCache(disk, ".", 3, 0).NewIterator(run))
		if operations < failing {
			require.NoError(t, err, "no operation has failed")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "operation %d of the walk has failed", failing)
		require.NotErrorIs(t, err, corrupt.Err, "the failure of operation %d says nothing about the bytes in the file", failing)
	}
}
