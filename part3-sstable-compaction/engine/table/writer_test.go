package table_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

func TestATableHasAFixedEncoding(t *testing.T) {
	require.Equal(t, []byte(storedTable), tableBytes(t, storedEntries()), "the table of apple@7 and banana@9")
}

func TestATableOfNoEntriesHasNoBlock(t *testing.T) {
	want := assembleTable(nil, make([]byte, 8), nil)
	require.Equal(t, want, tableBytes(t, nil), "it must be a filter of no keys, an empty index and a footer")
}

func TestFinishDescribesTheTable(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 7, evenEntries(2000))

	require.EqualValues(t, 7, meta.Number, "the table's number")
	require.Equal(t, disk.Used(), meta.Size, "Size must be the length of the file")
	require.Equal(t, numberedKey(0), meta.Smallest, "Smallest must be the first user key")
	require.Equal(t, numberedKey(3998), meta.Largest, "Largest must be the last user key")
	require.Zero(t, meta.LargeEntries, "none of these entries is large")
	require.Zero(t, meta.Garbage, "a Writer knows nothing about garbage")
	require.Zero(t, disk.OpenFiles(), "Finish must close the file")
}

func TestATableOfOneEntryStartsAndEndsWithItsKey(t *testing.T) {
	meta := writeTable(t, simdisk.New(), 1, evenEntries(1))
	require.Equal(t, "key00000", string(meta.Smallest), "Smallest")
	require.Equal(t, "key00000", string(meta.Largest), "Largest")
}

func TestTheCallerMayReuseItsBytesAfterAdd(t *testing.T) {
	entries := entriesOfSizes(1, 5000, 1, 20_000, 1)
	disk := simdisk.New()
	w := createTableWriter(t, disk)

	user := make([]byte, 0, 100)
	value := make([]byte, 0, 30_000)
	for _, entry := range entries {
		user = append(user[:0], entry.Key.User...)
		value = append(value[:0], entry.Value...)
		w.Add(keys.Internal{User: user, Trailer: entry.Key.Trailer}, value)
		clear(user)
		copy(value, "overwritten")
	}
	meta, err := w.Finish()
	require.NoError(t, err)
	require.Equal(t, "key00000", string(meta.Smallest), "Smallest, after the caller has wiped each key")
	require.Equal(t, "key00004", string(meta.Largest), "Largest, after the caller has wiped each key")

	written, err := vfs.ReadFile(disk, filename.Table(1))
	require.NoError(t, err)
	require.True(t, slices.Equal(tableBytes(t, entries), written), "the caller overwrote each key and value after Add, which must not change the file")
}

func TestAWriterSendsItsBlocksToTheFileInLargePieces(t *testing.T) {
	disk := simdisk.New()
	w := createTableWriter(t, disk)
	operations := 0
	disk.SetHook(func(simdisk.Op) error {
		operations++
		return nil
	})

	for _, entry := range entriesOfSizes(slices.Repeat([]int{4000}, 100)...) {
		w.Add(entry.Key, entry.Value)
	}
	require.Greater(t, disk.Used(), int64(300_000), "of 100 blocks of 4,000 bytes, only a buffer's worth may wait in memory for Finish")
	require.Less(t, operations, 20, "100 blocks of 4,000 bytes must take only a few operations on the disk, through Writer.out")
}

func TestTheMetaOfATableDoesNotKeepItsWriterInMemory(t *testing.T) {
	w := createTableWriter(t, simdisk.New())
	meta, err := w.Finish()
	require.NoError(t, err)

	writer := weak.Make(w)
	runtime.GC()
	require.True(t, writer.Value() == nil, "Finish must return a copy of Writer.meta, and not a pointer into the Writer")
	runtime.KeepAlive(meta)
}

func TestAFinishedTableIsDurable(t *testing.T) {
	for _, sizes := range [][]int{{}, {1, 1}, {1, 100_000}} {
		entries := entriesOfSizes(sizes...)
		disk := simdisk.New()
		meta := writeTable(t, disk, 1, entries)
		require.Zero(t, disk.OpenFiles(), "Finish must close the table with values of %v bytes", sizes)

		// The Writer saves the bytes. Saving the file's name is left to its caller.
		disk = disk.Crash(simdisk.Loss{Names: simdisk.NamesKept})
		survived, err := vfs.ReadFile(disk, filename.Table(1))
		require.NoError(t, err)
		require.True(t, slices.Equal(tableBytes(t, entries), survived), "Finish must sync the whole table with values of %v bytes", sizes)
		require.EqualValues(t, len(survived), meta.Size, "the Size of the table with values of %v bytes", sizes)
	}
}

func TestFinishReportsAWriteThatFailedDuringAdd(t *testing.T) {
	disk := simdisk.New()
	file, err := disk.Create(filename.Table(1))
	require.NoError(t, err)
	disk.FailNext(simdisk.Write, "", simdisk.ErrIO)

	w := table.NewWriter(file, 1)
	for _, entry := range entriesOfSizes(1<<20, 1) {
		w.Add(entry.Key, entry.Value)
	}
	_, err = w.Finish()
	require.ErrorIs(t, err, simdisk.ErrIO, "a table with a hole in it must not pass for a good one")
}

func TestFinishReportsAnyFailureOfTheDiskAndStillClosesTheFile(t *testing.T) {
	requireEachFailureIsReported(t, nil)
	requireEachFailureIsReported(t, entriesOfSizes(1, 100_000, 100_000))
	requireEachFailureIsReported(t, entriesOfSizes(slices.Repeat([]int{4000}, 50)...))
}

func TestAFailedCloseDoesNotHideAnEarlierFailure(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Write, simdisk.Sync} {
		disk := simdisk.New()
		w := createTableWriter(t, disk)
		faults := map[simdisk.Kind]error{kind: simdisk.ErrFull, simdisk.Close: simdisk.ErrIO}
		disk.SetHook(func(op simdisk.Op) error { return faults[op.Kind] })
		_, err := w.Finish()
		require.ErrorIs(t, err, simdisk.ErrFull, "the %s has failed, and then the close too", kind)
	}
}

// requireEachFailureIsReported writes a table again and again, and fails another operation each time.
func requireEachFailureIsReported(t *testing.T, entries []keys.Entry) {
	t.Helper()
	for failing := 1; ; failing++ {
		disk := simdisk.New()
		w := createTableWriter(t, disk)
		operations := 0
		failure := ""
		disk.SetHook(func(op simdisk.Op) error {
			operations++
			if operations != failing {
				return nil
			}
			failure = fmt.Sprintf("operation %d, %v, in a table of %d entries", failing, op, len(entries))
			return simdisk.ErrIO
		})

		for _, entry := range entries {
			w.Add(entry.Key, entry.Value)
		}
		_, err := w.Finish()
		if failure == "" {
			require.NoError(t, err, "Finish on a disk that has not failed")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "Finish must report the failure of %s", failure)
		require.Zero(t, disk.OpenFiles(), "Finish must close the file after the failure of %s", failure)
	}
}
