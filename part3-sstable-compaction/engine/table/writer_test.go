package table_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

func TestFinishDescribesTheTable(t *testing.T) {
	disk := simdisk.New()
	meta := writeTable(t, disk, 7, evenEntries(2000))

	require.EqualValues(t, 7, meta.Number, "the table's number")
	require.Equal(t, disk.Used(), meta.Size, "Size must be the length of the file")
	require.Equal(t, numberedKey(0), meta.Smallest, "Smallest must be the first user key")
	require.Equal(t, numberedKey(3998), meta.Largest, "Largest must be the last user key")
	require.Zero(t, disk.OpenFiles(), "Finish must close the file")
}

func TestAFinishedTableIsDurable(t *testing.T) {
	entries := evenEntries(10)
	disk := simdisk.New()
	writeTable(t, disk, 1, entries)

	// The Writer saves the bytes. Saving the file's name is left to its caller.
	disk = disk.Crash(simdisk.Loss{Names: simdisk.NamesKept})
	survived, err := vfs.ReadFile(disk, filename.Table(1))
	require.NoError(t, err)
	require.Equal(t, tableBytes(t, entries), survived, "Finish must sync the whole table")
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

func TestLongKeysMakeNoLargeIndex(t *testing.T) {
	const count = 1000
	padding := bytes.Repeat([]byte("."), 4096)
	var differEarly, differLate []keys.Entry
	for i := range count {
		differEarly = append(differEarly, put(slices.Concat(numberedKey(i), padding), nil))
		differLate = append(differLate, put(slices.Concat(padding, numberedKey(i)), nil))
	}

	requireSmallIndex := func(t *testing.T, entries []keys.Entry) {
		// NewReader reads just what it keeps in memory: the index, and the filter.
		file := &countingFile{data: tableBytes(t, entries)}
		reader, err := newReader(file)
		require.NoError(t, err)
		require.Less(t, file.bytesRead, count*len(padding)/100, "a reader must keep less than 1% of the keys' bytes in memory")

		for i, entry := range entries {
			require.True(t, get(t, reader, entry.Key.User, writeSeq).Found, "the short index must still lead to key %d", i)
		}
	}
	t.Run("keys that differ early", func(t *testing.T) { requireSmallIndex(t, differEarly) })
	t.Run("keys that differ late", func(t *testing.T) { requireSmallIndex(t, differLate) })
}
