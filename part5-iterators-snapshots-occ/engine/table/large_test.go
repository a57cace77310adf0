package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestASmallValueSharesNoBlockWithALargeOne(t *testing.T) {
	sizes := []int{1, 1 << 20, 1}
	reader, file := openTable(t, entriesOfSizes(sizes...))

	for i, size := range sizes {
		file.resetCounts()
		lookup := get(t, reader, numberedKey(i), writeSeq)
		require.Equal(t, size, len(lookup.Entry.Value), "the length of value %d", i)
		require.Less(t, file.bytesRead, size+100, "a Get of %d bytes must read little more than that", size)
		require.Equal(t, 1, file.reads, "the reads for a Get of %d bytes", size)
	}
}

func TestFinishCountsTheLargeEntries(t *testing.T) {
	const large = 16 << 10
	meta := writeTable(t, simdisk.New(), 1, entriesOfSizes(large, large-1, large))
	require.EqualValues(t, 2, meta.LargeEntries, "a value is large from 16 KiB on")

	longKey := put(make([]byte, 2000), make([]byte, large))
	meta = writeTable(t, simdisk.New(), 1, []keys.Entry{longKey})
	require.Zero(t, meta.LargeEntries, "a value of 16 KiB is not large beside a key of 2,000 bytes")
}

func TestAFalsePositiveDoesNotReadTheLargeValueOfAnotherKey(t *testing.T) {
	reader, file := openUnfilteredTable(t, []keys.Entry{put([]byte("melon"), make([]byte, 20_000))})

	require.Equal(t, table.Lookup{}, get(t, reader, []byte("apple"), writeSeq), "the index shows that the only block holds just melon")
	require.Zero(t, file.reads, "a Get of apple must not read the value of melon")
}

func TestLargeAndSmallVersionsOfOneKeyAreAllFound(t *testing.T) {
	key := []byte("key")
	sizes := []int{20_000, 1, 2, 20_001, 20_002, 3, 20_003}
	var entries []keys.Entry
	for i, size := range sizes {
		seq := keys.Seq(2 * (len(sizes) - i))
		entries = append(entries, keys.Entry{Key: keys.New(key, seq, record.Put), Value: make([]byte, size)})
	}
	reader, _ := openTable(t, entries)

	for _, entry := range entries {
		seq := entry.Key.Seq()
		for _, readSeq := range []keys.Seq{seq, seq + 1} {
			lookup := get(t, reader, key, readSeq)
			require.Equal(t, len(entry.Value), len(lookup.Entry.Value), "a read at %d must see the value of the version %d", readSeq, seq)
		}
	}
}
