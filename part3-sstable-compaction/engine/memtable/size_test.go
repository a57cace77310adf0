package memtable_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestSizeCountsTheKeyTheValueAndTheNodeOfEveryEntry(t *testing.T) {
	m := memtable.New()
	require.Zero(t, m.Size(), "an empty memtable must have the size 0")

	m.Add(keys.New([]byte("apple"), 1, record.Put), []byte("red"))
	require.EqualValues(t, 104, m.Size(), "apple=red takes 96 + 5 + 3 bytes")

	m.Add(keys.New([]byte("apple"), 2, record.Put), []byte("green"))
	require.EqualValues(t, 210, m.Size(), "apple=green takes 96 + 5 + 5 more, since the older version stays")

	m.Add(keys.New([]byte("apple"), 3, record.Delete), nil)
	require.EqualValues(t, 311, m.Size(), "a tombstone for apple takes 96 + 5 more")
}

func TestSizeGoesByLengthsHoweverManyAndLargeTheEntriesAre(t *testing.T) {
	m := memtable.New()
	buffer := make([]byte, 70_000)
	var want int64
	for i := range 200 {
		key := buffer[:1+i*2]
		value := buffer[:i%3]
		if i%50 == 49 {
			value = buffer
		}
		m.Add(keys.New(key, keys.Seq(i+1), record.Put), value)
		want += int64(96 + len(key) + len(value))
		require.Equal(t, want, m.Size(), "the size after entry %d, whose key has %d bytes and whose value has %d", i+1, len(key), len(value))
	}
}
