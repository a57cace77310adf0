package table_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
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
		key := it.Key()
		key.User = bytes.Clone(key.User)
		entries = append(entries, keys.Entry{Key: key, Value: bytes.Clone(it.Value())})
		it.Next()
	}
	return entries, it.Err()
}

func TestAnIteratorGivesEveryEntryInOrder(t *testing.T) {
	entries := evenEntries(5000)
	reader, _ := openTable(t, entries)

	got, err := readAll(reader.NewIterator())
	require.NoError(t, err)
	require.Equal(t, entries, got, "an iterator must give back what was written")
}

func TestADamagedBlockStopsAnIteratorWithAnError(t *testing.T) {
	entries := entriesOfSizes(5000, 5000, 5000) // Each of these fills a block.
	reader, file := openTable(t, entries)
	file.data[7000] ^= 4

	got, err := readAll(reader.NewIterator())
	require.ErrorIs(t, err, corrupt.Err, "a damaged block must not pass for the end of the table")
	require.ErrorContains(t, err, "000001.sst at offset", "the error must say where to look")
	require.Equal(t, entries[:1], got, "the iterator must stop at the damaged block")
}
