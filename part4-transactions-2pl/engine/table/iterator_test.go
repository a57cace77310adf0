package table_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/iterator"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/shared/simdisk"
)

// readAll returns a copy of each of an iterator's entries.
func readAll(it iterator.Iterator) ([]keys.Entry, error) {
	it.First()
	return readRest(it)
}

// readRest returns a copy of each of an iterator's entries from the current one on.
func readRest(it iterator.Iterator) ([]keys.Entry, error) {
	var entries []keys.Entry
	for it.Valid() {
		if len(entries) > 20_000 {
			return nil, errors.New("the iterator does not come to an end")
		}
		key := it.Key()
		key.User = bytes.Clone(key.User)
		entries = append(entries, keys.Entry{Key: key, Value: bytes.Clone(it.Value())})
		it.Next()
	}
	return entries, it.Err()
}

// requireScanGives checks that an iterator gives exactly these entries, from its first on.
func requireScanGives(t *testing.T, it iterator.Iterator, want []keys.Entry) {
	t.Helper()
	got, err := readAll(it)
	require.NoError(t, err, "a scan of %d intact entries", len(want))
	for i := range min(len(want), len(got)) {
		if keys.Compare(want[i].Key, got[i].Key) != 0 || !bytes.Equal(want[i].Value, got[i].Value) {
			t.Fatalf("entry %d of the scan: expected %s, got %s", i, scannedEntry(want[i]), scannedEntry(got[i]))
		}
	}
	require.Equal(t, len(want), len(got), "the number of entries in the scan")
}

func scannedEntry(e keys.Entry) string {
	return fmt.Sprintf("%.20q with the trailer %#x and a value of %d bytes, %.20q", e.Key.User, e.Key.Trailer, len(e.Value), e.Value)
}

// letteredEntries is like entriesOfSizes, but fills the values with a, b, c and so on.
func letteredEntries(sizes ...int) []keys.Entry {
	var entries []keys.Entry
	for i, size := range sizes {
		letter := byte('a' + i%26)
		entries = append(entries, put(numberedKey(i), bytes.Repeat([]byte{letter}, size)))
	}
	return entries
}

// A spiedFile calls a function before each read. An error from that function fails the read.
type spiedFile struct {
	io.ReaderAt
	beforeRead func(buffer []byte) error
}

func (f *spiedFile) ReadAt(buffer []byte, offset int64) (int, error) {
	if err := f.beforeRead(buffer); err != nil {
		return 0, err
	}
	return f.ReaderAt.ReadAt(buffer, offset)
}

// openSpiedTable opens a table, and calls beforeRead for each read from then on.
func openSpiedTable(t *testing.T, entries []keys.Entry, beforeRead func(buffer []byte) error) *table.Reader {
	t.Helper()
	data := tableBytes(t, entries)
	file := &spiedFile{ReaderAt: bytes.NewReader(data), beforeRead: func([]byte) error { return nil }}
	reader, err := table.NewReader(file, "000001.sst", int64(len(data)))
	require.NoError(t, err, "NewReader")
	file.beforeRead = beforeRead
	return reader
}

func TestATableIteratorGivesEveryVersionAndTombstone(t *testing.T) {
	entries := []keys.Entry{
		{Key: keys.New([]byte("a"), 4, record.Delete)},
		{Key: keys.New([]byte("a"), 2, record.Put), Value: []byte("red")},
		{Key: keys.New([]byte("b"), 3, record.Put)},
	}
	reader, _ := openTable(t, entries)
	requireScanGives(t, reader.NewIterator(), entries)
}

func TestAnIteratorGivesEveryEntryInOrder(t *testing.T) {
	entries := evenEntries(5000)
	reader, _ := openTable(t, entries)

	it := reader.NewIterator()
	requireScanGives(t, it, entries)
	requireScanGives(t, it, entries) // First goes back to the start.
}

func TestATableIteratorDoesNotReadTheWholeTableAtOnce(t *testing.T) {
	reader, file := openTable(t, entriesOfSizes(slices.Repeat([]int{4000}, 30)...))

	it := reader.NewIterator()
	require.False(t, it.Valid(), "a new iterator must not be at an entry")
	require.Zero(t, file.reads, "the reads that NewIterator makes")
	it.First()
	require.LessOrEqual(t, file.bytesRead, 32<<10, "the bytes that First reads, of a table of %d", len(file.data))
}

func TestTwoIteratorsOverOneTableDoNotDisturbEachOther(t *testing.T) {
	entries := letteredEntries(slices.Repeat([]int{4000}, 30)...)
	reader, _ := openTable(t, entries)

	waiting := reader.NewIterator()
	waiting.First()
	requireScanGives(t, reader.NewIterator(), entries)
	require.True(t, waiting.Valid(), "one iterator must stay at its entry while another walks to the end")
	require.Equal(t, scannedEntry(entries[0]), scannedEntry(keys.Entry{Key: waiting.Key(), Value: waiting.Value()}), "that entry")
}

func TestADamagedBlockStopsAnIteratorWithAnError(t *testing.T) {
	entries := entriesOfSizes(5000, 5000, 5000) // Each of these fills a block.
	for damaged := range entries {
		reader, file := openTable(t, entries)
		file.data[5000*damaged+2000] ^= 4

		got, err := readAll(reader.NewIterator())
		require.ErrorIs(t, err, corrupt.Err, "damage to block %d must not pass for the end of the table", damaged)
		require.ErrorContains(t, err, "000001.sst at offset", "the error must say where to look")
		require.Equal(t, damaged, len(got), "the number of entries before the iterator stops at block %d", damaged)
	}
}

func TestAnyFailedReadStopsAnIteratorWithThatError(t *testing.T) {
	entries := letteredEntries(10, 20_000, 15_000, 15_000, 15_000, 20_000)
	for failing := 1; ; failing++ {
		reads := 0
		reader := openSpiedTable(t, entries, func([]byte) error {
			reads++
			if reads == failing {
				return simdisk.ErrIO
			}
			return nil
		})

		it := reader.NewIterator()
		_, err := readAll(it)
		if reads < failing {
			require.NoError(t, err, "no read has failed")
			require.Positive(t, reads, "a scan has to read the file")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "read %d of the scan has failed", failing)
		require.NotErrorIs(t, err, corrupt.Err, "a read that fails says nothing about the bytes in the file")
		it.First()
		require.False(t, it.Valid(), "after read %d has failed, First must find no entry", failing)
	}
}

func TestAScanOfATableOfAnyShapeGivesItsEntriesAndReadsNoBlockTwice(t *testing.T) {
	tables := [][]keys.Entry{nil}
	for seed := range uint64(6) {
		tables = append(tables, entriesOfAllShapes(seed))
	}
	for _, entries := range tables {
		reader, file := openTable(t, entries)
		requireScanGives(t, reader.NewIterator(), entries)
		require.LessOrEqual(t, file.bytesRead, len(file.data), "the bytes read in a scan of %d entries must be no more than the file has", len(entries))
	}
}

func TestAMalformedBlockStopsAScanWithAnError(t *testing.T) {
	const oneRestart = "\x00\x00\x00\x00\x01\x00\x00\x00"
	blocks := [][]byte{
		[]byte("\x00\x01a\x01\x00" + "\x09\x01b\x01\x00" + oneRestart), // The second key shares 9 bytes.
		[]byte("\x00\x01c\x01\x00" + oneRestart),
	}
	reader, err := newReader(&countingFile{data: assembleTable(blocks, nil, []byte("\x01b\x01\x16"+"\x01c\x01\x11"))})
	require.NoError(t, err, "the footer, the filter and the index are fine")

	got, err := readAll(reader.NewIterator())
	require.ErrorIs(t, err, corrupt.Err, "the first block has a good checksum, and a malformed second entry")
	require.Len(t, got, 1, "the scan must stop after the first entry")
}
