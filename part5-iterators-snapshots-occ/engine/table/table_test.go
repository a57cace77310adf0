package table

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/simdisk"
)

func key(i int) []byte { return fmt.Appendf(nil, "key%05d", i) }

// write makes a table of count even keys, each with sequence number 5.
func write(t testing.TB, disk *simdisk.Disk, number uint64, count int) *Meta {
	t.Helper()
	file, err := disk.Create(filename.Table(number))
	require.NoError(t, err)
	w := NewWriter(file, number)
	for i := range count {
		w.Add(keys.New(key(2*i), 5, record.Put), fmt.Append(nil, "value", 2*i))
	}
	meta, err := w.Finish()
	require.NoError(t, err)
	return meta
}

func get(t *testing.T, cache *Cache, meta *Meta, i int, moment keys.Seq) Lookup {
	t.Helper()
	r, err := cache.Reader(meta)
	require.NoError(t, err)
	result, err := r.Get(key(i), moment)
	require.NoError(t, err)
	return result
}

func count(cache *Cache, meta *Meta) (n int, err error) {
	it := cache.NewIterator([]*Meta{meta})
	for it.First(); it.Valid(); it.Next() {
		n++
	}
	return n, it.Err()
}

func TestGetFindsEveryKeyAndNoOther(t *testing.T) {
	disk := simdisk.New()
	meta := write(t, disk, 1, 2000)
	cache := NewCache(disk, ".", 10, 1<<20)
	require.Equal(t, [][]byte{key(0), key(3998)}, [][]byte{meta.Smallest, meta.Largest})
	for i := range 2000 {
		require.Equal(t, fmt.Sprint("value", 2*i), string(get(t, cache, meta, 2*i, 5).Entry.Value))
		require.False(t, get(t, cache, meta, 2*i, 4).Found, "it was not yet written")
		require.False(t, get(t, cache, meta, 2*i+1, 5).Found)
	}
	require.Greater(t, get(t, cache, meta, 3998, 5).Block, 5)
	n, err := count(cache, meta)
	require.NoError(t, err)
	require.Equal(t, 2000, n)
}

func TestALookupCostsOneReadAtMost(t *testing.T) {
	disk := simdisk.New()
	meta := write(t, disk, 1, 2000)
	cache := NewCache(disk, ".", 10, 1<<20)
	get(t, cache, meta, 0, 5)
	reads := 0
	disk.SetHook(func(simdisk.Op) error { reads++; return nil })
	require.True(t, get(t, cache, meta, 3001, 5).RuledOut)
	require.Zero(t, reads)
	require.False(t, get(t, cache, meta, 3000, 5).Cached)
	require.True(t, get(t, cache, meta, 3000, 5).Cached)
	require.Equal(t, 1, reads)
}

func TestAFinishedTableIsDurable(t *testing.T) {
	disk := simdisk.New()
	meta := write(t, disk, 1, 10)
	n, err := count(NewCache(disk.Crash(simdisk.Loss{Names: simdisk.NamesKept}), ".", 1, 0), meta)
	require.NoError(t, err)
	require.Equal(t, 10, n)
}

func TestEveryByteIsUnderAChecksum(t *testing.T) {
	whole := simdisk.New()
	meta := write(t, whole, 1, 20)
	for i := range meta.Size {
		for _, damage := range []func([]byte) []byte{
			func(data []byte) []byte { data[i] ^= 4; return data },
			func(data []byte) []byte { return data[:i] },
		} {
			disk := whole.AfterCrash(simdisk.Loss{Names: simdisk.NamesKept})
			require.NoError(t, disk.Edit("000001.sst", damage))
			_, err := count(NewCache(disk, ".", 1, 0), meta)
			require.ErrorIs(t, err, corrupt.Err, "byte %d", i)
			require.ErrorContains(t, err, "000001.sst at offset")
		}
	}
}

func TestTheCacheKeepsFewFilesOpen(t *testing.T) {
	disk := simdisk.New()
	cache := NewCache(disk, ".", 3, 0)
	for number := range uint64(10) {
		require.True(t, get(t, cache, write(t, disk, number, 1), 0, 5).Found)
	}
	require.Equal(t, 3, disk.OpenFiles())
	cache.Forget(9)
	require.Equal(t, 2, disk.OpenFiles())
	cache.Close()
	require.Zero(t, disk.OpenFiles())
}
