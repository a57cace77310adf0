package table

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/shared/simdisk"
)

// tableOf writes count entries, which entry must give in order, and opens the table.
func tableOf(t *testing.T, count int, entry func(i int) (key, value []byte)) *Reader {
	t.Helper()
	disk := simdisk.New()
	file, err := disk.Create(filename.Table(1))
	require.NoError(t, err)
	w := NewWriter(file, 1)
	for i := range count {
		key, value := entry(i)
		w.Add(keys.New(key, 5, record.Put), value)
	}
	meta, err := w.Finish()
	require.NoError(t, err)
	r, err := NewCache(disk, ".", 1, 0).Reader(meta)
	require.NoError(t, err)
	return r
}

func TestASmallValueSharesNoBlockWithALargeOne(t *testing.T) {
	sizes := []int{1, 1 << 20, 1}
	r := tableOf(t, len(sizes), func(i int) ([]byte, []byte) { return key(i), make([]byte, sizes[i]) })
	for i, size := range sizes {
		result, err := r.Get(key(i), 5)
		require.NoError(t, err)
		require.Equal(t, size, len(result.Entry.Value))
		require.Less(t, r.index[result.Block].length(), int64(size+100), "the bytes read for a value of %d", size)
	}
}

func TestLongKeysMakeNoLargeIndex(t *testing.T) {
	padding := bytes.Repeat([]byte("."), 4096)
	longKeys := map[string]func(int) []byte{
		"differ early": func(i int) []byte { return slices.Concat(key(i), padding) },
		"differ late":  func(i int) []byte { return slices.Concat(padding, key(i)) },
	}
	for name, longKey := range longKeys {
		const count = 1000
		r := tableOf(t, count, func(i int) ([]byte, []byte) { return longKey(i), nil })
		inIndex := 0
		for _, entry := range r.index {
			inIndex += len(entry.limit.User)
		}
		require.Less(t, inIndex, count*len(padding)/100, "keys that %s", name)
		for i := range count {
			result, err := r.Get(longKey(i), 5)
			require.NoError(t, err)
			require.True(t, result.Found, "key %d of those that %s", i, name)
		}
	}
}

func TestASeparatorLiesBetweenItsNeighbours(t *testing.T) {
	for _, c := range []struct{ last, next, want string }{
		{"carrot cake", "cucumber salad", "cu"},
		{"carrot", "carrots", "carrot"},
		{"carrot", "cu", "carrot"},
		{"carrot", "carrot", "carrot"},
	} {
		last := keys.New([]byte(c.last), 9, record.Put)
		next := keys.New([]byte(c.next), 8, record.Put)
		got := separator(last, next)
		require.Equal(t, c.want, string(got.User))
		require.LessOrEqual(t, keys.Compare(last, got), 0)
		require.Negative(t, keys.Compare(got, next))
	}
}

func TestEstimatedSizesAddUpToAboutTheTruth(t *testing.T) {
	const count = 20_000
	r := tableOf(t, count, func(i int) ([]byte, []byte) { return key(2 * i), make([]byte, 84) })
	var present, absent int64
	for i := range count {
		estimate := r.Estimate(key(2 * i))
		size := estimate.Bytes
		mayHold := estimate.MayExist
		require.True(t, mayHold, "a key that is there must never be ruled out")
		present += size
		size = r.Estimate(key(2*i + 1)).Bytes
		absent += size
	}
	require.InEpsilon(t, count*100, present, 0.15)
	require.Zero(t, absent)
}

func TestReadaheadStopsBeforeALargeEntry(t *testing.T) {
	sizes := []int{5000, 5000, 20_000, 5000}
	r := tableOf(t, len(sizes), func(i int) ([]byte, []byte) { return key(i), make([]byte, sizes[i]) })
	require.Equal(t, span{0, r.index[2].start}, spanToRead(r.index))
}

func TestTheEstimateOfShortEntriesAllowsForTheirOverhead(t *testing.T) {
	const count = 20_000
	shortKey := func(i int) []byte { return []byte{byte(i >> 8), byte(i)} }
	r := tableOf(t, count, func(i int) ([]byte, []byte) { return shortKey(i), nil })
	estimate := count * EntrySize(shortKey(0), nil)
	require.Greater(t, estimate, r.meta.Size/2, "deleted entries would count for too little against the files' sizes")
}
