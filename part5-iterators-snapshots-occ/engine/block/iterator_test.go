package block_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// lastNumber is the number of the last key in exampleBlock.
const lastNumber = 98

func numberedKey(number int) []byte {
	return fmt.Appendf(nil, "key%04d", number)
}

func newerVersion(number int) keys.Internal {
	return keys.New(numberedKey(number), 9, record.Put)
}

func olderVersion(number int) keys.Internal {
	return keys.New(numberedKey(number), 5, record.Delete)
}

// exampleBlock returns a block with two versions of each key whose number is even.
// It is long enough to have several restarts.
func exampleBlock() []byte {
	var b block.Builder
	for number := 0; number <= lastNumber; number += 2 {
		b.Add(newerVersion(number), fmt.Append(nil, number))
		b.Add(olderVersion(number), nil)
	}
	return b.Finish()
}

func TestEntriesReadBackInOrder(t *testing.T) {
	it := block.NewIterator(exampleBlock())
	it.First()
	for number := 0; number <= lastNumber; number += 2 {
		require.True(t, it.Valid(), "the block must not end before key %d", number)
		require.Equal(t, newerVersion(number), it.Key(), "the newer version of key %d", number)
		require.Equal(t, fmt.Sprint(number), string(it.Value()), "the value of key %d", number)
		it.Next()
		require.Equal(t, olderVersion(number), it.Key(), "the older version of key %d", number)
		it.Next()
	}
	require.False(t, it.Valid(), "the iterator must stop after the last entry")

	it.Next()
	require.False(t, it.Valid(), "past the end, Next must do nothing")
	require.NoError(t, it.Err(), "the end of a block is not an error")
}

func TestSeekFindsTheFirstEntryAtOrAfterItsTarget(t *testing.T) {
	it := block.NewIterator(exampleBlock())
	requireSeekFinds := func(number int, readSeq keys.Seq, want keys.Internal) {
		t.Helper()
		it.Seek(keys.At(numberedKey(number), readSeq))
		require.True(t, it.Valid(), "a seek for key %d at %d must find an entry", number, readSeq)
		require.Equal(t, want, it.Key(), "the first entry at or after key %d at %d", number, readSeq)
	}

	for number := 0; number < lastNumber; number += 2 {
		requireSeekFinds(number, 10, newerVersion(number))
		requireSeekFinds(number, 9, newerVersion(number))
		requireSeekFinds(number, 8, olderVersion(number))
		requireSeekFinds(number, 5, olderVersion(number))

		// If a key has no version that is old enough, or none at all, the next key is found.
		requireSeekFinds(number, 4, newerVersion(number+2))
		requireSeekFinds(number+1, 10, newerVersion(number+2))
		requireSeekFinds(number+1, 4, newerVersion(number+2))
	}

	it.Seek(keys.At(numberedKey(lastNumber+1), 9))
	require.False(t, it.Valid(), "a seek past the last key must find nothing")
}

func TestAMalformedBlockIsAnErrorAndNotAnEnd(t *testing.T) {
	const noRestarts = "\x00\x00\x00\x00"
	blocks := []struct {
		fault string
		data  string
	}{
		{"has no restart count", ""},
		{"has more restarts than bytes", "\xff\xff\xff\xff"},
		{"starts with a key that shares 3 bytes", "\x03\x01a\x01\x00" + noRestarts},
		{"has a key that runs past its end", "\x00\x09a" + noRestarts},
	}
	for _, malformed := range blocks {
		it := block.NewIterator([]byte(malformed.data))
		it.First()
		require.False(t, it.Valid(), "a block that %s has no first entry", malformed.fault)
		require.ErrorIs(t, it.Err(), corrupt.Err, "a block that %s must not pass for an empty one", malformed.fault)
	}
}
