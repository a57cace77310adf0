package table_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// writeSeq is the sequence number of the entries that put makes.
const writeSeq keys.Seq = 5

func numberedKey(number int) []byte {
	return fmt.Appendf(nil, "key%05d", number)
}

func put(key, value []byte) keys.Entry {
	return keys.Entry{Key: keys.New(key, writeSeq, record.Put), Value: value}
}

// evenEntries returns entries for the keys 0, 2, 4 and so on. The odd keys are
// absent, but lie within the table's range.
func evenEntries(count int) []keys.Entry {
	var entries []keys.Entry
	for i := range count {
		entries = append(entries, put(numberedKey(2*i), fmt.Append(nil, "value", 2*i)))
	}
	return entries
}

// entriesOfSizes returns entries for the keys 0, 1, 2 and so on, with values of the given sizes.
func entriesOfSizes(sizes ...int) []keys.Entry {
	var entries []keys.Entry
	for i, size := range sizes {
		entries = append(entries, put(numberedKey(i), make([]byte, size)))
	}
	return entries
}

// writeTable writes a table to a disk. The entries must be in order.
func writeTable(t *testing.T, disk *simdisk.Disk, number uint64, entries []keys.Entry) *table.Meta {
	t.Helper()
	file, err := disk.Create(filename.Table(number))
	require.NoError(t, err)
	w := table.NewWriter(file, number)
	for _, entry := range entries {
		w.Add(entry.Key, entry.Value)
	}
	meta, err := w.Finish()
	require.NoError(t, err, "Finish")
	return meta
}

// tableBytes returns the content of a table's file.
func tableBytes(t *testing.T, entries []keys.Entry) []byte {
	t.Helper()
	disk := simdisk.New()
	writeTable(t, disk, 1, entries)
	data, err := vfs.ReadFile(disk, filename.Table(1))
	require.NoError(t, err)
	return data
}

// A countingFile is a file in memory that counts what is read from it.
type countingFile struct {
	data      []byte
	reads     int
	bytesRead int

	lowestOffset int64 // where the lowest of those reads began
}

func (f *countingFile) ReadAt(buffer []byte, offset int64) (int, error) {
	if f.reads == 0 || offset < f.lowestOffset {
		f.lowestOffset = offset
	}
	f.reads++
	f.bytesRead += len(buffer)
	return bytes.NewReader(f.data).ReadAt(buffer, offset)
}

func (f *countingFile) resetCounts() {
	f.reads = 0
	f.bytesRead = 0
}

// newReader opens a file as the table "000001.sst".
func newReader(file *countingFile) (*table.Reader, error) {
	return table.NewReader(file, "000001.sst", int64(len(file.data)))
}

// openTable writes a table and opens it, with no Cache. The file's counts start at zero.
func openTable(t *testing.T, entries []keys.Entry) (*table.Reader, *countingFile) {
	t.Helper()
	file := &countingFile{data: tableBytes(t, entries)}
	reader, err := newReader(file)
	require.NoError(t, err, "NewReader")
	file.resetCounts()
	return reader, file
}

func get(t *testing.T, reader *table.Reader, key []byte, readSeq keys.Seq) table.Lookup {
	t.Helper()
	lookup, err := reader.Get(key, readSeq)
	require.NoError(t, err, "Get")
	return lookup
}
