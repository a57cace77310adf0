package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/table"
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
