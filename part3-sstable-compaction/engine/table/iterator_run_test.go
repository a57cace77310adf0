package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestASortedRunReadsAsOneTable(t *testing.T) {
	entries := evenEntries(30)
	disk := simdisk.New()
	run := []*table.Meta{
		writeTable(t, disk, 1, entries[:10]),
		writeTable(t, disk, 2, entries[10:20]),
		writeTable(t, disk, 3, entries[20:]),
	}
	cache := table.NewCache(disk, ".", 1, 0)

	got, err := readAll(cache.NewIterator(run))
	require.NoError(t, err)
	require.Equal(t, entries, got, "the iterator must go through the tables in turn")
}

func TestAMissingTableStopsARunWithAnError(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 1, evenEntries(10))
	require.NoError(t, disk.Remove(filename.Table(1)))
	cache := table.NewCache(disk, ".", 1, 0)

	_, err := readAll(cache.NewIterator([]*table.Meta{meta}))
	require.ErrorIs(t, err, corrupt.Err, "a table that is gone must not pass for an empty one")
}
