package table_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestTheCacheKeepsFewFilesOpen(t *testing.T) {
	const maxTables = 3
	disk := simdisk.New()
	cache := table.NewCache(disk, ".", maxTables, 0)
	var readers []*table.Reader
	for number := range uint64(10) {
		meta := writeTable(t, disk, number, evenEntries(1))
		readers = append(readers, cachedReader(t, cache, meta))
	}

	for number, reader := range readers {
		lookup := get(t, reader, numberedKey(0), writeSeq)
		require.True(t, lookup.Found, "the reader of table %d must work after its file was closed", number)
	}
	require.Equal(t, maxTables, disk.OpenFiles(), "the cache must close files to stay within its limit")

	cache.Forget(9)
	require.Equal(t, maxTables-1, disk.OpenFiles(), "Forget must close the table's file")

	cache.Close()
	require.Zero(t, disk.OpenFiles(), "Close must close every file")
	_, err := readers[0].Get(numberedKey(0), writeSeq)
	require.ErrorIs(t, err, fs.ErrClosed, "after Close, a reader must not open its file again")
}

func TestAFileOfTheWrongSizeIsCorrupt(t *testing.T) {
	whole := tableBytes(t, evenEntries(20))
	shorter := whole[:len(whole)-1]
	longer := slices.Concat(whole, []byte{0})

	for _, content := range [][]byte{nil, shorter, longer} {
		disk := simdisk.New()
		meta := writeTable(t, disk, 1, evenEntries(20))
		require.NoError(t, disk.Edit(filename.Table(1), func([]byte) []byte { return content }))

		_, err := table.NewCache(disk, ".", 1, 0).Reader(meta)
		require.ErrorIs(t, err, corrupt.Err, "a file of %d bytes must not pass for a table of %d", len(content), meta.Size)
		require.ErrorContains(t, err, "000001.sst at offset", "the error must say where to look")
		require.Zero(t, disk.OpenFiles(), "the file must not stay open")
	}
}
