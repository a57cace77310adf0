package table_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/table"
)

func TestGetFindsEveryKeyAndNoOther(t *testing.T) {
	entries := evenEntries(2000)
	reader, _ := openUnfilteredTable(t, entries)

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

func TestALookupSaysWhatWorkItTook(t *testing.T) {
	entries := []keys.Entry{ // Each of these fills a block.
		put([]byte("carrot"), make([]byte, 4000)),
		put([]byte("cucumber"), make([]byte, 4000)),
		put([]byte("melon"), make([]byte, 4000)),
	}
	filtered, _ := openTable(t, entries)
	require.Equal(t, table.Lookup{RuledOut: true}, get(t, filtered, []byte("lemon"), writeSeq), "the filter rules out lemon")

	require.Equal(t, table.Lookup{RuledOut: true}, get(t, filtered, []byte("plum"), writeSeq), "the filter is asked first, and rules out plum, which is after the last limit")

	// The limits of the three blocks are cu, m and melon@5.
	examples := []struct {
		key     string
		readSeq keys.Seq
		want    table.Lookup
	}{
		{"carrot", writeSeq, table.Lookup{Entry: entries[0], Found: true, Searched: true, Block: 0}},
		{"melon", writeSeq, table.Lookup{Entry: entries[2], Found: true, Searched: true, Block: 2}},
		{"apple", writeSeq, table.Lookup{Searched: true, Block: 0}},
		{"cu", writeSeq, table.Lookup{Searched: true, Block: 1}},
		{"lemon", writeSeq, table.Lookup{Searched: true, Block: 1}},
		{"cucumber", writeSeq - 1, table.Lookup{Searched: true, Block: 1}},
		{"melon", writeSeq - 1, table.Lookup{}},
		{"plum", writeSeq, table.Lookup{}},
	}
	reader, file := openUnfilteredTable(t, entries)
	for _, example := range examples {
		file.resetCounts()
		read := fmt.Sprintf("Get(%s, %d) in blocks of carrot@5, cucumber@5 and melon@5", example.key, example.readSeq)
		require.Equal(t, example.want, get(t, reader, []byte(example.key), example.readSeq), read)

		wantReads := 0
		if example.want.Searched {
			wantReads = 1
		}
		require.Equal(t, wantReads, file.reads, "the reads of %s", read)
	}
}

func TestGetFindsNothingInATableOfNoEntries(t *testing.T) {
	reader, _ := openUnfilteredTable(t, nil)
	require.Equal(t, table.Lookup{}, get(t, reader, []byte("apple"), writeSeq), "there is no block to search")

	reader, _ = openTable(t, nil)
	require.Equal(t, table.Lookup{RuledOut: true}, get(t, reader, []byte("apple"), writeSeq), "the filter of no keys rules out every key")
}

// Many goroutines share a Reader, so it cannot have one buffer or one iterator for them all.
func TestTheResultOfAGetLastsAfterOtherGets(t *testing.T) {
	entries := evenEntries(600)
	reader, _ := openTable(t, entries)

	var lookups []table.Lookup
	var user []byte // The caller uses the same memory for each key that it asks for.
	for _, entry := range entries {
		user = append(user[:0], entry.Key.User...)
		lookups = append(lookups, get(t, reader, user, writeSeq))
	}
	for i, entry := range entries {
		require.Equal(t, entry, lookups[i].Entry, "the result for %s, after Gets of the later keys, which the caller put in the same buffer", entry.Key.User)
	}
}
