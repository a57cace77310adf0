package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// BenchmarkGetFromTable looks up keys in a table of about 5 MB, with no block cache. It
// reports how much of the file each Get reads.
func BenchmarkGetFromTable(b *testing.B) {
	const count = 50_000
	disk := simdisk.New()
	out, err := disk.Create("000001.sst")
	require.NoError(b, err)
	w := table.NewWriter(out, 1)
	for i := range count {
		entry := put(numberedKey(2*i), make([]byte, 100))
		w.Add(entry.Key, entry.Value)
	}
	_, err = w.Finish()
	require.NoError(b, err)

	data, err := vfs.ReadFile(disk, "000001.sst")
	require.NoError(b, err)
	file := &countingFile{data: data}
	reader, err := newReader(file)
	require.NoError(b, err)

	getEveryOtherKey := func(b *testing.B, first int) {
		file.resetCounts()
		for i := 0; b.Loop(); i++ {
			if _, err := reader.Get(numberedKey(first+i%count*2), writeSeq); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(file.reads)/float64(b.N), "reads/op")
		b.ReportMetric(float64(file.bytesRead)/float64(b.N), "bytes-read/op")
	}
	b.Run("present", func(b *testing.B) { getEveryOtherKey(b, 0) })
	b.Run("absent", func(b *testing.B) { getEveryOtherKey(b, 1) })
}
