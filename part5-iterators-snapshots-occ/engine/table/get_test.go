package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestGetFindsEveryKeyAndNoOther(t *testing.T) {
	entries := evenEntries(2000)
	reader, _ := openTable(t, entries)

	for i, entry := range entries {
		key := entry.Key.User
		require.Equal(t, entry, get(t, reader, key, writeSeq).Entry, "Get must find %s", key)
		require.False(t, get(t, reader, key, writeSeq-1).Found, "an earlier read must not see %s", key)

		absent := numberedKey(2*i + 1)
		require.False(t, get(t, reader, absent, writeSeq).Found, "%s was never written", absent)
	}
	require.Greater(t, get(t, reader, numberedKey(3998), writeSeq).Block, 5, "this test needs a table of many blocks")
}

func TestGetFindsTheRightVersionWhenAKeysVersionsFillSeveralBlocks(t *testing.T) {
	key := []byte("key")
	var entries []keys.Entry
	for seq := keys.Seq(100); seq > 0; seq -= 2 {
		entries = append(entries, keys.Entry{Key: keys.New(key, seq, record.Put), Value: make([]byte, 1000)})
	}
	reader, _ := openTable(t, entries)

	for _, entry := range entries {
		seq := entry.Key.Seq()
		require.Equal(t, entry.Key, get(t, reader, key, seq).Entry.Key, "a read at %d must see the version %d", seq, seq)
		require.Equal(t, entry.Key, get(t, reader, key, seq+1).Entry.Key, "a read at %d must see the version %d", seq+1, seq)
	}
}

func TestGetFindsATombstone(t *testing.T) {
	key := []byte("key")
	tombstone := keys.Entry{Key: keys.New(key, 9, record.Delete)}
	reader, _ := openTable(t, []keys.Entry{tombstone, put(key, []byte("old"))})

	lookup := get(t, reader, key, keys.Latest)
	require.True(t, lookup.Found, "a tombstone must be found, or the caller would go on to older tables")
	require.Equal(t, tombstone.Key, lookup.Entry.Key, "the tombstone must hide the older put")
}

func TestALookupCostsOneReadAtMost(t *testing.T) {
	reader, file := openTable(t, evenEntries(2000))

	absent := get(t, reader, numberedKey(3001), writeSeq)
	require.True(t, absent.RuledOut, "the Bloom filter must rule out this absent key")
	require.Zero(t, file.reads, "a key that is ruled out must cost no read")

	present := get(t, reader, numberedKey(3000), writeSeq)
	require.True(t, present.Searched, "a key that is present must be searched for in a block")
	require.Equal(t, 1, file.reads, "the index must lead straight to the key's block")
}

func TestAReaderWithNoCacheReadsTheBlockEachTime(t *testing.T) {
	reader, file := openTable(t, evenEntries(20))
	get(t, reader, numberedKey(0), writeSeq)

	again := get(t, reader, numberedKey(0), writeSeq)
	require.False(t, again.Cached, "NewReader by itself must keep no blocks")
	require.Equal(t, 2, file.reads, "each Get must read the block")
}
