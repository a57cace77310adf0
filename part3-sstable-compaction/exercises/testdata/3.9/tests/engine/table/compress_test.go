package table

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/shared/simdisk"
)

// sizeWith writes 500 entries, reads them back in both ways, and returns the
// size of the table. With old, it writes blocks as the chapter did.
func sizeWith(t *testing.T, value func(i int) []byte, old bool) int64 {
	disk := simdisk.New()
	file, err := disk.Create("000001.sst")
	require.NoError(t, err)
	w := NewWriter(file, 1)
	for i := range 500 {
		w.Add(keys.New(key(i), 5, record.Put), value(i))
		if old && i%10 == 9 {
			s := w.writePiece(w.block.Finish())
			w.index = appendIndexEntry(w.index, indexEntry{limit: w.last, span: s})
		}
	}
	meta, err := w.Finish()
	require.NoError(t, err)

	cache := NewCache(disk, ".", 1, 1<<20)
	it := cache.NewIterator([]*Meta{meta})
	it.First()
	for i := range 500 {
		require.Equal(t, value(i), get(t, cache, meta, i, 5).Entry.Value)
		require.True(t, it.Valid(), "%v", it.Err())
		require.Equal(t, value(i), it.Value())
		it.Next()
	}
	return meta.Size
}

func repetitive(i int) []byte { return bytes.Repeat(key(i), 25) }

func TestRepetitiveDataShrinks(t *testing.T) {
	require.Less(t, sizeWith(t, repetitive, false), int64(500*200/5))
}

func TestRandomDataDoesNotGrow(t *testing.T) {
	noise := make([]byte, 4000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	require.Equal(t, noise, compress(noise))
}

func TestTablesFromBeforeCompressionStillRead(t *testing.T) {
	require.Greater(t, sizeWith(t, repetitive, true), int64(500*200))
}
