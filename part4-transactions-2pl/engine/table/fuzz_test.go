package table

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/fuzztest"
)

// The pieces get good checksums, or the fuzzer would never reach their decoders.
func FuzzTable(f *testing.F) {
	var b block.Builder
	last := keys.New(key(0), 5, record.Put)
	b.Add(last, []byte("value"))
	data := b.Finish()
	for _, large := range []bool{false, true} {
		entry := indexEntry{limit: last, large: large, span: span{0, int64(len(data) + checksumSize)}}
		f.Add(data, []byte{}, appendIndexEntry(nil, entry), int64(0), int64(0))
	}
	f.Add(data, []byte{0xff}, []byte{1, 'a', 1, 0xff, 0xff, 0xff, 0x7f}, int64(-1<<40), int64(1<<40))

	f.Fuzz(func(t *testing.T, data, filter, index []byte, filterSkew, indexSkew int64) {
		disk := simdisk.New()
		file, err := disk.Create("000001.sst")
		require.NoError(t, err)
		w := NewWriter(file, 1)
		w.writeSection(data)
		filterAt := w.writeSection(filter)
		indexAt := w.writeSection(index)
		w.writeSection(footer{filter: span{start: filterAt.start + filterSkew}, index: span{start: indexAt.start + indexSkew}}.encode())
		require.NoError(t, w.out.Flush())

		fuzztest.Frugal(t, int(w.meta.Size), func() {
			cache := NewCache(disk, ".", 1, 1<<10)
			r, err := cache.Reader(&w.meta)
			if err == nil {
				_, err = r.Get(key(0), 5)
			}
			if err == nil {
				_, err = count(cache, &w.meta)
			}
			if err != nil {
				require.ErrorIs(t, err, corrupt.Err)
			}
		})
	})
}
