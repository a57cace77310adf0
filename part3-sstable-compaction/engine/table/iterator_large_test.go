package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
)

func TestALargeValueIsReadOnlyWhenItIsAskedFor(t *testing.T) {
	entries := entriesOfSizes(20_000)
	reader, file := openTable(t, entries)

	it := reader.NewIterator()
	it.First()
	require.Equal(t, entries[0].Key, it.Key(), "the key of the large entry")
	require.Zero(t, file.reads, "the key must come from the index")

	require.Equal(t, entries[0].Value, it.Value(), "the value of the large entry")
	it.Value()
	require.Equal(t, 1, file.reads, "the value must be read once, however often it is asked for")
}

func TestADamagedLargeValueIsAnError(t *testing.T) {
	reader, file := openTable(t, entriesOfSizes(20_000))
	file.data[100] ^= 4

	it := reader.NewIterator()
	it.First()
	require.Nil(t, it.Value(), "a damaged value must not be handed out")
	require.ErrorIs(t, it.Err(), corrupt.Err, "a damaged value must not pass for an empty one")
}
