package table_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/shared/simdisk"
)

func TestLargeAndSmallEntriesComeInOneOrder(t *testing.T) {
	entries := letteredEntries(20_000, 10, 0, 100_000, 17_000, 5000, 20_000)
	reader, _ := openTable(t, entries)

	it := reader.NewIterator()
	requireScanGives(t, it, entries)
	requireScanGives(t, it, entries) // First goes back to the start.
}

func TestALargeValueIsReadOnlyWhenItIsAskedFor(t *testing.T) {
	entries := letteredEntries(20_000)
	reader, file := openTable(t, entries)

	it := reader.NewIterator()
	it.First()
	require.True(t, it.Valid(), "First must find the large entry")
	require.Equal(t, entries[0].Key, it.Key(), "the key of the large entry")
	require.NoError(t, it.Err(), "nothing has failed")
	require.Zero(t, file.reads, "the key must come from the index")

	for range 2 {
		require.Equal(t, len(entries[0].Value), len(it.Value()), "the length of the large value")
	}
	require.Equal(t, 1, file.reads, "the value must be read once, however often it is asked for")
}

func TestAWalkOverTheKeysReadsNoLargeValue(t *testing.T) {
	entries := entriesOfSizes(10, 20_000, 10, 20_000, 20_000)
	reader, file := openTable(t, entries)

	it := reader.NewIterator()
	it.First()
	for _, entry := range entries {
		require.True(t, it.Valid(), "the iterator must come to %s", entry.Key.User)
		require.Equal(t, entry.Key, it.Key(), "the keys must come in order")
		it.Next()
	}
	require.False(t, it.Valid(), "the table has only %d entries", len(entries))
	require.Less(t, file.bytesRead, 1000, "the bytes read for two small entries, and for the keys of three large ones")
}

func TestADamagedLargeValueIsAnError(t *testing.T) {
	reader, file := openTable(t, entriesOfSizes(20_000, 10))
	file.data[100] ^= 4

	it := reader.NewIterator()
	it.First()
	require.True(t, it.Value() == nil, "a damaged value must not be handed out")
	require.ErrorIs(t, it.Err(), corrupt.Err, "a damaged value must not pass for an empty one")

	it.Next()
	require.False(t, it.Valid(), "after a failure, Next must find no entry")
	require.ErrorIs(t, it.Err(), corrupt.Err, "Next must not clear the error")
}

func TestASecondTryAtALargeValueDoesNotClearTheError(t *testing.T) {
	fault := simdisk.ErrIO
	reader := openSpiedTable(t, entriesOfSizes(20_000), func([]byte) error { return fault })

	it := reader.NewIterator()
	it.First()
	require.True(t, it.Value() == nil, "the value must be nil if the read fails")
	fault = nil
	require.True(t, !it.Valid() || it.Value() == nil, "an iterator that has failed must not read again")
	require.ErrorIs(t, it.Err(), simdisk.ErrIO, "the error must stay")
}

func TestALargeEntrysBlockThatMakesNoSenseIsAnError(t *testing.T) {
	reader, file := openTable(t, entriesOfSizes(20_000))

	// The only block ends where the filter starts. We give it an impossible number of
	// restarts, and a checksum to match.
	const footerSize = 28
	blockEnd := binary.LittleEndian.Uint64(file.data[len(file.data)-footerSize:])
	content := file.data[:blockEnd-4]
	binary.LittleEndian.PutUint32(content[len(content)-4:], 1_000_000)
	copy(file.data, appendSection(nil, content))

	it := reader.NewIterator()
	it.First()
	require.True(t, it.Value() == nil, "a malformed block has no value to hand out")
	require.ErrorIs(t, it.Err(), corrupt.Err, "the error of the block's own iterator must not be lost")
}

func TestAMalformedLargeEntryIsAnErrorAndIsReadOnlyOnce(t *testing.T) {
	const malformed = "\x09\x01a\x01\x01v" + "\x00\x00\x00\x00\x01\x00\x00\x00" // Its key shares 9 bytes.
	file := &countingFile{data: assembleTable([][]byte{[]byte(malformed)}, nil, []byte("\x01a\x01\x00\x12"))}
	reader, err := newReader(file)
	require.NoError(t, err, "the footer, the filter and the index are fine")
	file.resetCounts()

	it := reader.NewIterator()
	it.First()
	require.Zero(t, file.reads, "the index marks the block as large, and only that counts")
	require.True(t, it.Value() == nil, "a malformed entry has no value to hand out")
	require.ErrorIs(t, it.Err(), corrupt.Err, "the block's own iterator fails at First")
	require.True(t, !it.Valid() || it.Value() == nil, "a second call of Value must find nothing either")
	require.Equal(t, 1, file.reads, "the reads of a block that has turned out to be malformed")

	it.First()
	require.False(t, it.Valid(), "after a failure, First must find no entry")
	require.ErrorIs(t, it.Err(), corrupt.Err, "First must not clear the error")
}

func TestAnEmptyBlockDoesNotPassForAnEmptyLargeValue(t *testing.T) {
	const noEntries = "\x00\x00\x00\x00"
	reader, err := newReader(&countingFile{data: assembleTable([][]byte{[]byte(noEntries)}, nil, []byte("\x01a\x01\x00\x08"))})
	require.NoError(t, err, "the footer, the filter and the index are fine")

	it := reader.NewIterator()
	it.First()
	require.True(t, it.Value() == nil, "a block with no entries has no value to hand out")
	require.ErrorIs(t, it.Err(), corrupt.Err, "the index promises an entry that the block does not have")
}
