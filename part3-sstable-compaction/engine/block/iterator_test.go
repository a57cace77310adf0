package block_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

// lastNumber is the number of the last key in exampleBlock.
const lastNumber = 98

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

func TestAnIteratorReadsAStoredBlock(t *testing.T) {
	it := block.NewIterator([]byte(fruitBlock))
	it.First()
	require.Equal(t, describeAll(fruitEntries()), walk(it), "the entries of the block % x", fruitBlock)
	require.NoError(t, it.Err(), "the end of a block is not an error")
}

func TestANewIteratorIsAtNoEntry(t *testing.T) {
	it := block.NewIterator([]byte(fruitBlock))
	require.Equal(t, noEntry, position(it), "before First or Seek")
	it.Next()
	require.Equal(t, noEntry, position(it), "Next must do nothing before First or Seek")
	require.NoError(t, it.Err(), "the block is well formed")
}

func TestAnEmptyBlockHasNoEntryAndNoError(t *testing.T) {
	it := block.NewIterator([]byte("\x00\x00\x00\x00"))
	it.First()
	require.Equal(t, noEntry, position(it), "First in an empty block")
	require.NoError(t, it.Err(), "an empty block is well formed")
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

func TestFirstGoesBackFromAnywhere(t *testing.T) {
	want := describeAll(fruitEntries())
	for steps := range len(want) + 1 {
		it := block.NewIterator([]byte(fruitBlock))
		it.First()
		for range steps {
			it.Next()
		}
		it.First()
		require.Equal(t, want, walk(it), "the entries after First, %d calls of Next, and First again", steps)
	}
}

func TestLongKeysAndValuesReadBack(t *testing.T) {
	var entries []keys.Entry
	for _, length := range []int{1, 127, 128, 129, 255, 256, 257, 20_000} {
		key := keys.New(bytes.Repeat([]byte("k"), length), keys.Latest, record.Put)
		entries = append(entries, keys.Entry{Key: key, Value: bytes.Repeat([]byte("v"), length)})
	}

	it := block.NewIterator(buildBlock(entries))
	it.First()
	for _, want := range entries {
		length := len(want.Value)
		require.True(t, it.Valid(), "the block must not end before the key of %d bytes; its error is %v", length, it.Err())
		require.Equal(t, want.Key, it.Key(), "the key of %d bytes", length)
		require.Equal(t, want.Value, it.Value(), "the value of %d bytes", length)
		it.Next()
	}
}

func TestAnIteratorNeverChangesItsBlock(t *testing.T) {
	data := []byte(fruitBlock)
	it := block.NewIterator(data)
	it.First()
	walk(it)
	require.Equal(t, fruitBlock, string(data), "other readers share the block, so keys must be put together elsewhere")
}

func TestAValueIsAPartOfTheBlockAndNotACopy(t *testing.T) {
	data := []byte(fruitBlock)
	it := block.NewIterator(data)
	it.First()
	value := it.Value()
	it.Next()
	require.Equal(t, "red", string(value), "a value must last after the iterator has moved")

	copy(data, bytes.Replace(data, []byte("red"), []byte("RED"), 1))
	require.Equal(t, "RED", string(value), "a value must point into the block, and so show a change to it")
}
