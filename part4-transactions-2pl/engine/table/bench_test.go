package table

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/iterator"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/vfs"
)

// The benchmarks' table has about 16 MB. That is twice the size of the block cache.
const (
	benchEntries   = 150_000
	benchValueSize = 100
	benchCacheSize = 8 << 20
)

func benchKey(number int) []byte {
	return fmt.Appendf(nil, "%016d", number)
}

// openRealTable writes a table to the real disk, and opens it as the engine would.
// The operating system will have the file in memory, so a read costs a system call
// and a copy.
func openRealTable(b *testing.B) *Reader {
	b.Helper()
	dir := b.TempDir()
	file, err := vfs.OS{}.Create(filepath.Join(dir, filename.Table(1)))
	require.NoError(b, err)

	w := NewWriter(file, 1)
	value := make([]byte, benchValueSize)
	for number := range benchEntries {
		w.Add(keys.New(benchKey(number), 1, record.Put), value)
	}
	meta, err := w.Finish()
	require.NoError(b, err)

	cache := NewCache(vfs.OS{}, dir, 1, benchCacheSize)
	b.Cleanup(cache.Close)
	reader, err := cache.Reader(meta)
	require.NoError(b, err)
	return reader
}

// BenchmarkScan walks over every entry of a table.
func BenchmarkScan(b *testing.B) {
	b.Run("plain", func(b *testing.B) {
		reader := openRealTable(b)
		b.ReportAllocs()
		for b.Loop() {
			segments := oneReadPerBlock{&blockSegments{reader: reader}}
			scan(b, iterator.Chain(segments))
		}
	})
	b.Run("optimised", func(b *testing.B) {
		reader := openRealTable(b)
		b.ReportAllocs()
		for b.Loop() {
			scan(b, reader.NewIterator())
		}
	})
}

// oneReadPerBlock is the plain idea. It gets each block as a Get would.
type oneReadPerBlock struct {
	*blockSegments
}

func (s oneReadPerBlock) Open(i int) (iterator.Iterator, error) {
	data, _, err := s.reader.readBlock(i)
	if err != nil {
		return nil, err
	}
	return block.NewIterator(data), nil
}

func scan(b *testing.B, it iterator.Iterator) {
	entries := 0
	for it.First(); it.Valid(); it.Next() {
		entries++
	}
	require.NoError(b, it.Err())
	require.Equal(b, benchEntries, entries, "a scan must pass every entry")
}
