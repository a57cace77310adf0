package table_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestTheCacheFindsATableInItsDirectory(t *testing.T) {
	data := tableBytes(t, evenEntries(1))
	data[0] ^= 4 // This damages the only block.
	disk := simdisk.New()
	require.NoError(t, disk.Mkdir("db"))
	path := filepath.Join("db", "000007.sst")
	file, err := disk.Create(path)
	require.NoError(t, err)
	_, err = file.Write(data)
	require.NoError(t, err)

	cache := table.NewCache(disk, "db", 1, 0)
	reader := cachedReader(t, cache, &table.Meta{Number: 7, Size: int64(len(data))})
	_, err = reader.Get(numberedKey(0), writeSeq)
	require.ErrorContains(t, err, path, "the reader must know its file's path, to say where the damage is")
}

func TestTheCacheKeepsFewFilesOpen(t *testing.T) {
	const maxTables = 3
	disk, metas := diskWithSmallTables(t, 10)
	cache := table.NewCache(disk, ".", maxTables, 0)
	var readers []*table.Reader
	for _, meta := range metas {
		readers = append(readers, cachedReader(t, cache, meta))
	}

	for number, reader := range readers {
		lookup := get(t, reader, numberedKey(0), writeSeq)
		require.True(t, lookup.Found, "the reader of table %d must work after its file was closed", number)
		require.Equal(t, maxTables, disk.OpenFiles(), "the files that are open after a Get in table %d", number)
	}
}

func TestTheFilesThatWereReadLastStayOpen(t *testing.T) {
	disk, metas := diskWithSmallTables(t, 3)
	cache := table.NewCache(disk, ".", 2, 0)
	opened := pathsDuring(disk, simdisk.Open, func() {
		for _, number := range []int{0, 1, 0, 2, 0, 1} {
			get(t, cachedReader(t, cache, metas[number]), numberedKey(0), writeSeq)
		}
	})
	want := []string{"000000.sst", "000001.sst", "000002.sst", "000001.sst"}
	require.Equal(t, want, opened, "the files opened, with room for two, for Gets in the tables 0, 1, 0, 2, 0 and 1")
}

func TestForgetLetsGoOfOneTable(t *testing.T) {
	disk, metas := diskWithSmallTables(t, 2)
	cache := table.NewCache(disk, ".", 2, 0)
	cachedReader(t, cache, metas[0])
	cachedReader(t, cache, metas[1])

	cache.Forget(1)
	cache.Forget(99) // The cache has never heard of this table.
	require.NoError(t, disk.Remove(filename.Table(1)), "Forget must close the table's file, or it cannot be deleted")
	require.Equal(t, 1, disk.OpenFiles(), "the other table's file must stay open")

	_, err := cache.Reader(metas[1])
	require.Error(t, err, "Forget must drop the reader too, so a new one would have to read the deleted file")
	reads := pathsDuring(disk, simdisk.Read, func() { cachedReader(t, cache, metas[0]) })
	require.Empty(t, reads, "the other table's reader must stay in the cache")
}

func TestAClosedCacheHoldsNothingAndOpensNothing(t *testing.T) {
	disk, metas := diskWithSmallTables(t, 2)
	cache := table.NewCache(disk, ".", 2, 1<<20)
	cachedReader(t, cache, metas[0])
	reader := cachedReader(t, cache, metas[1])
	get(t, reader, numberedKey(0), writeSeq)

	cache.Close()
	require.Zero(t, disk.OpenFiles(), "Close must close every file")
	require.Empty(t, blocksInCache(cache), "Close must drop every block")

	_, err := reader.Get(numberedKey(0), writeSeq)
	require.ErrorIs(t, err, fs.ErrClosed, "after Close, a reader must not open its file again")
	_, err = cache.Reader(metas[0])
	require.ErrorIs(t, err, fs.ErrClosed, "Close must drop every reader, and no new one can be made")
	require.Zero(t, disk.OpenFiles(), "no file may be opened after Close")
	cache.Close() // A second Close does nothing.
}

func TestAMissingFileIsCorrupt(t *testing.T) {
	cache := table.NewCache(simdisk.New(), ".", 1, 0)
	_, err := cache.Reader(&table.Meta{Number: 1, Size: 100})
	require.ErrorIs(t, err, corrupt.Err, "a table that ought to exist is gone")
	require.ErrorContains(t, err, "000001.sst", "the error must name the file")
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
		place := fmt.Sprint("000001.sst at offset ", min(int64(len(content)), meta.Size))
		require.ErrorContains(t, err, place, "the error must say where the shorter of the two ends")
		require.Zero(t, disk.OpenFiles(), "the file must not stay open")
	}
}

func TestADiskErrorIsReportedAndLeavesNothingBadInTheCache(t *testing.T) {
	for failing := 1; ; failing++ {
		disk, metas := diskWithSmallTables(t, 1)
		cache := table.NewCache(disk, ".", 1, 1<<20)
		operations := 0
		var failed simdisk.Op
		disk.SetHook(func(op simdisk.Op) error {
			operations++
			if operations != failing {
				return nil
			}
			failed = op
			return simdisk.ErrIO
		})

		reader, err := cache.Reader(metas[0])
		if err == nil {
			_, err = reader.Get(numberedKey(0), writeSeq)
		}
		if operations < failing {
			require.NoError(t, err, "no operation has failed")
			require.Positive(t, operations, "a table has to be read from the disk")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "operation %d has failed: %v", failing, failed)
		require.NotErrorIs(t, err, corrupt.Err, "a failure to %v says nothing about the bytes in the file", failed)

		lookup := get(t, cachedReader(t, cache, metas[0]), numberedKey(0), writeSeq)
		require.True(t, lookup.Found, "a second try must work, after one failure to %v", failed)
		cache.Close()
		require.Zero(t, disk.OpenFiles(), "the files that are open after one failure to %v, and Close", failed)
	}
}

func TestForgetWorksIfOnlyTheReaderOrOnlyTheFileIsLeft(t *testing.T) {
	for _, forgotten := range []uint64{0, 1} {
		disk, metas := diskWithSmallTables(t, 2)
		cache := table.NewCache(disk, ".", 1, 0)
		first := cachedReader(t, cache, metas[0])
		cachedReader(t, cache, metas[1])
		get(t, first, numberedKey(0), writeSeq) // The cache has the file of table 0, and the reader of table 1.

		cache.Forget(forgotten)
		require.NoError(t, disk.Remove(filename.Table(forgotten)), "Forget(%d) must close the file, whether or not it has the reader", forgotten)
		_, err := cache.Reader(metas[forgotten])
		require.Error(t, err, "Forget(%d) must drop the reader, whether or not the file is open", forgotten)
	}
}

func TestCorruptionIsNotRememberedEither(t *testing.T) {
	disk, metas := diskWithSmallTables(t, 1)
	flipLastByte := func(data []byte) []byte {
		data[len(data)-1] ^= 4
		return data
	}
	cache := table.NewCache(disk, ".", 1, 0)
	require.NoError(t, disk.Edit(filename.Table(0), flipLastByte))
	for range 2 {
		_, err := cache.Reader(metas[0])
		require.ErrorIs(t, err, corrupt.Err, "the table's footer is damaged")
	}

	require.NoError(t, disk.Edit(filename.Table(0), flipLastByte))
	require.True(t, get(t, cachedReader(t, cache, metas[0]), numberedKey(0), writeSeq).Found, "the damage has been mended")
}
