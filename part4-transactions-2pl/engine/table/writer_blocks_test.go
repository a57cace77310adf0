package table_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/bloom"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/shared/simdisk"
)

// entriesInEachBlock writes a table, and counts the entries in each of its blocks.
func entriesInEachBlock(t *testing.T, entries []keys.Entry) []int {
	t.Helper()
	contents := table.Inspect(tableBytes(t, entries))
	require.False(t, contents.IsDamaged(), "every section must be intact, and no block may be empty")
	var counts []int
	for _, b := range contents.Blocks {
		counts = append(counts, len(b.Entries))
	}
	return counts
}

func TestABlockEndsWithTheEntryThatBringsItTo3900Bytes(t *testing.T) {
	// The first entry of a block takes 14 bytes besides a value of these sizes.
	examples := []struct {
		sizes []int
		want  []int
	}{
		{[]int{3885, 1, 1}, []int{2, 1}},
		{[]int{3886, 1, 1}, []int{1, 2}},
		{[]int{1, 1, 10_000, 1}, []int{3, 1}},
		{[]int{2000, 2000, 2000, 2000, 2000}, []int{2, 2, 1}},
		{[]int{5000, 5000}, []int{1, 1}},
	}
	for _, example := range examples {
		got := entriesInEachBlock(t, entriesOfSizes(example.sizes...))
		require.Equal(t, example.want, got, "the number of entries in each block, for values of %v bytes", example.sizes)
	}
}

func TestALargeEntryIsAloneInItsBlock(t *testing.T) {
	const large = 20_000
	examples := []struct {
		sizes []int
		want  []int
	}{
		{[]int{large}, []int{1}},
		{[]int{large, 1, 1}, []int{1, 2}},
		{[]int{1, 1, large}, []int{2, 1}},
		{[]int{large, large}, []int{1, 1}},
		{[]int{5000, large, 1, 1, large, large, 1}, []int{1, 1, 2, 1, 1, 1}},
	}
	for _, example := range examples {
		got := entriesInEachBlock(t, entriesOfSizes(example.sizes...))
		require.Equal(t, example.want, got, "the number of entries in each block, for values of %v bytes", example.sizes)
	}
}

func TestTheIndexHasSeparatorsButTheExactKeysOfLargeEntriesAndOfTheLast(t *testing.T) {
	entries := []keys.Entry{
		put([]byte("carrot"), make([]byte, 4000)),
		put([]byte("cucumber"), nil),
		put([]byte("melon"), make([]byte, 20_000)),
		put([]byte("plum"), nil),
		put([]byte("pumpkin"), make([]byte, 20_000)),
	}
	const highestTrailer = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
	want := "\x02cu" + highestTrailer + "\xb8\x1f" +
		"\x01m" + highestTrailer + "\x19" +
		"\x05melon" + "\x81\x0a" + "\x00" + "\xb8\x9c\x01" +
		"\x02pu" + highestTrailer + "\x15" +
		"\x07pumpkin" + "\x81\x0a" + "\x00" + "\xba\x9c\x01"

	data := tableBytes(t, entries)
	index := table.Inspect(data).Index
	require.NotZero(t, index.Length, "the footer must lead to the index")
	got := data[index.Offset : index.Offset+index.Length-4]
	require.Equal(t, want, string(got), "the index for carrot (4,000 bytes), cucumber, melon (large), plum and pumpkin (large)")
}

func TestABlockGrowsUntilItIs16TimesAsLongAsItsSeparator(t *testing.T) {
	// These keys of 1,000 bytes differ only at their ends, so their separators are as long.
	// The first entry takes 1,007 bytes besides its value.
	padding := bytes.Repeat([]byte("."), 992)
	examples := []struct {
		firstSize int
		want      []int
	}{
		{16_000 - 1007 - 1, []int{2}},
		{16_000 - 1007, []int{1, 1}},
	}
	for _, example := range examples {
		entries := []keys.Entry{
			put(slices.Concat(padding, numberedKey(0)), make([]byte, example.firstSize)),
			put(slices.Concat(padding, numberedKey(1)), nil),
		}
		require.Equal(t, example.want, entriesInEachBlock(t, entries), "the number of entries in each block, if the first has %d bytes and its separator 1,000", example.firstSize+1007)
	}

	differEarly := []keys.Entry{
		put(slices.Concat(numberedKey(0), padding), make([]byte, 3000)),
		put(slices.Concat(numberedKey(1), padding), nil),
	}
	require.Equal(t, []int{1, 1}, entriesInEachBlock(t, differEarly), "long keys with a short separator must not make their block grow")

	besideLarge := []keys.Entry{
		put(slices.Concat(padding, numberedKey(0)), make([]byte, 4000)),
		put(slices.Concat(padding, numberedKey(1)), make([]byte, 20_000)),
	}
	require.Equal(t, []int{1, 1}, entriesInEachBlock(t, besideLarge), "a large entry must start a block, however long the separator is")
}

func TestLongKeysMakeNoLargeIndex(t *testing.T) {
	const count = 1000
	padding := bytes.Repeat([]byte("."), 4096)
	var differEarly, differLate []keys.Entry
	for i := range count {
		differEarly = append(differEarly, put(slices.Concat(numberedKey(i), padding), nil))
		differLate = append(differLate, put(slices.Concat(padding, numberedKey(i)), nil))
	}

	requireSmallIndex := func(t *testing.T, entries []keys.Entry) {
		// NewReader reads just what it keeps in memory: the index, and the filter.
		file := &countingFile{data: tableBytes(t, entries)}
		reader, err := newReader(file)
		require.NoError(t, err)
		require.Less(t, file.bytesRead, count*len(padding)/100, "a reader must keep less than 1% of the keys' bytes in memory")

		for i, entry := range entries {
			require.True(t, get(t, reader, entry.Key.User, writeSeq).Found, "the short index must still lead to key %d", i)
		}
	}
	t.Run("keys that differ early", func(t *testing.T) { requireSmallIndex(t, differEarly) })
	t.Run("keys that differ late", func(t *testing.T) { requireSmallIndex(t, differLate) })
}

func TestTheFilterHasTheUserKeyOfEveryEntry(t *testing.T) {
	var entries []keys.Entry
	var hashes []uint64
	for number := range 10 {
		user := numberedKey(number)
		tombstone := keys.Entry{Key: keys.New(user, writeSeq+1, record.Delete)}
		entries = append(entries, tombstone, put(user, make([]byte, number*2000)))
		hashes = append(hashes, bloom.Hash(user), bloom.Hash(user))
	}
	got := table.Inspect(tableBytes(t, entries)).Bits
	require.Equal(t, bloom.New(hashes), got, "ten keys with a tombstone and a put each must make a filter of twenty hashes")
}

func TestSizeKeepsUpWithEachEntry(t *testing.T) {
	entries := entriesOfSizes(10, 10, 5000, 10, 20_000, 10, 3000, 3000, 10)
	w := createTableWriter(t, simdisk.New())
	require.Zero(t, w.Size(), "the size of a table with no entries yet")

	// A block adds its restarts and its checksum when it is finished, which may be at once or later.
	added := 0
	for _, b := range table.Inspect(tableBytes(t, entries)).Blocks {
		for i, stored := range b.Entries {
			w.Add(stored.Key, stored.Value)
			added++
			allowed := []int64{b.Offset + stored.Offset + stored.Length}
			if i == len(b.Entries)-1 {
				allowed = append(allowed, b.Offset+b.Length)
			}
			require.Contains(t, allowed, w.Size(), "after %d entries, Size must be the offset at which the last of them ends", added)
		}
	}
	require.Equal(t, len(entries), added, "the table must have all its entries")
}

// The tests above show which rule is broken. This one pins every byte of a table that uses them all.
func TestALongTableHasAFixedEncoding(t *testing.T) {
	var entries []keys.Entry
	for number := range 600 {
		user := fmt.Appendf(nil, "%03d/name", number/2)
		size := number % 150
		if number%100 == 50 {
			size = 17_000
		}
		kind := record.Put
		if size == 0 {
			kind = record.Delete
		}
		key := keys.New(user, keys.Seq(1000-number), kind)
		entries = append(entries, keys.Entry{Key: key, Value: bytes.Repeat([]byte{byte(number)}, size)})
	}

	data := tableBytes(t, entries)
	got := fmt.Sprintf("%d bytes, SHA-256 %x", len(data), sha256.Sum256(data))
	const want = "153689 bytes, SHA-256 e2eab814f2ddac3303cf70d9046910c6395f9297ab8eaa5e1c9a6a51947346f3"
	require.Equal(t, want, got, "the stored format must not change")
}
