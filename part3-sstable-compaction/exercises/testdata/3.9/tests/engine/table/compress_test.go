package table

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/shared/simdisk"
)

// repetitiveEntries returns entries that compress well, and the size of all their values.
func repetitiveEntries() (entries []keys.Entry, valueBytes int64) {
	for i := range 500 {
		user := fmt.Appendf(nil, "key%05d", i)
		value := bytes.Repeat(user, 25)
		entries = append(entries, keys.Entry{Key: keys.New(user, 5, record.Put), Value: value})
		valueBytes += int64(len(value))
	}
	return entries, valueBytes
}

func startTable(t *testing.T, disk *simdisk.Disk) *Writer {
	t.Helper()
	file, err := disk.Create(filename.Table(1))
	require.NoError(t, err)
	return NewWriter(file, 1)
}

// finishPlainBlock finishes a block as a Writer did before it could compress.
func finishPlainBlock(w *Writer) {
	written := w.writeSection(w.block.Finish())
	w.index = appendIndexEntry(w.index, indexEntry{limit: w.lastKey, span: written})
}

// requireReadsBack checks a table's entries, both with Get and with an iterator.
func requireReadsBack(t *testing.T, disk *simdisk.Disk, meta *Meta, entries []keys.Entry) {
	t.Helper()
	cache := NewCache(disk, ".", 1, 1<<20)
	reader, err := cache.Reader(meta)
	require.NoError(t, err)

	for _, entry := range entries {
		lookup, err := reader.Get(entry.Key.User, keys.Latest)
		require.NoError(t, err, "Get must be able to read the block of %s", entry.Key.User)
		require.Equal(t, entry.Value, lookup.Entry.Value, "Get must return the value that was written")
	}

	it := reader.NewIterator()
	it.First()
	for _, entry := range entries {
		require.True(t, it.Valid(), "an iterator must reach %s, but its error is %v", entry.Key.User, it.Err())
		require.Equal(t, entry.Value, it.Value(), "an iterator must return the value that was written")
		it.Next()
	}
}

func TestRepetitiveDataShrinks(t *testing.T) {
	entries, valueBytes := repetitiveEntries()
	disk := simdisk.New()
	w := startTable(t, disk)
	for _, entry := range entries {
		w.Add(entry.Key, entry.Value)
	}
	meta, err := w.Finish()
	require.NoError(t, err)

	require.Less(t, meta.Size, valueBytes/5, "the table must be less than a fifth of the size of its values")
	requireReadsBack(t, disk, meta, entries)
}

func TestRandomDataDoesNotGrow(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	noise := make([]byte, 4000)
	_, _ = random.Read(noise)

	require.Equal(t, noise, compress(noise), "a block that does not shrink must be stored as it is")
}

func TestTablesFromBeforeCompressionStillRead(t *testing.T) {
	entries, valueBytes := repetitiveEntries()
	disk := simdisk.New()
	w := startTable(t, disk)

	// Ten entries do not fill a block, so the Writer never finishes one by itself.
	for i, entry := range entries {
		w.Add(entry.Key, entry.Value)
		if i%10 == 9 {
			finishPlainBlock(w)
		}
	}
	meta, err := w.Finish()
	require.NoError(t, err)

	require.Greater(t, meta.Size, valueBytes, "writeSection must store a block as it is given")
	requireReadsBack(t, disk, meta, entries)
}

func TestNoPlainBlockIsTakenForACompressedOne(t *testing.T) {
	// A block starts with a zero, since its first key shares nothing. Here only its end varies.
	for restarts := uint32(1); restarts <= 1000; restarts++ {
		plain := binary.LittleEndian.AppendUint32(make([]byte, 100), restarts)
		got, err := decompress(plain)
		require.NoError(t, err, "a plain block with %d restarts", restarts)
		require.Equal(t, plain, got, "a plain block with %d restarts", restarts)
	}
}

func TestACompressedBlockThatMakesNoSenseIsCorrupt(t *testing.T) {
	var text []byte
	for i := range 500 {
		text = fmt.Appendf(text, "key%05d", i)
	}
	stored := compress(text)
	require.Less(t, len(stored), len(text), "numbered keys must shrink")

	withoutMiddle := slices.Concat(stored[:16], stored[len(stored)-16:])
	_, err := decompress(withoutMiddle)
	require.ErrorIs(t, err, corrupt.Err, "decompress, of a block that has lost all but its two ends")
}

func TestTheCacheHoldsEachBlockDecompressed(t *testing.T) {
	entries, _ := repetitiveEntries()
	disk := simdisk.New()
	w := startTable(t, disk)
	for _, entry := range entries {
		w.Add(entry.Key, entry.Value)
	}
	meta, err := w.Finish()
	require.NoError(t, err)
	reader, err := NewCache(disk, ".", 1, 1<<20).Reader(meta)
	require.NoError(t, err)

	for _, entry := range []keys.Entry{entries[0], entries[100], entries[200]} {
		_, err := reader.Get(entry.Key.User, keys.Latest)
		require.NoError(t, err)
	}
	cached, found := reader.cache.get(0)
	require.True(t, found, "a Get must leave its block in the cache")
	require.True(t, bytes.Contains(cached, entries[0].Value),
		"the first block in the cache must hold its first value as it was written, also after other blocks have been read")
}
