package table_test

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/codec"
	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/testkit/fuzztest"
)

// Whatever its sections hold, a table either answers a Get or is corrupt.
func FuzzTable(f *testing.F) {
	fuzzTables(f, openAndGet)
}

// fuzzTables calls read with tables whose sections hold any bytes at all. The sections
// get good checksums, or the fuzzer would never reach their decoders.
func fuzzTables(f *testing.F, read func(data []byte) error) {
	key := keys.New(numberedKey(0), writeSeq, record.Put)
	var b block.Builder
	b.Add(key, []byte("value"))
	goodBlock := b.Finish()

	limit := codec.AppendBytes(nil, key.User)
	limit = binary.AppendUvarint(limit, key.Trailer)
	length := binary.AppendUvarint(nil, uint64(len(goodBlock)+crc32.Size))
	largeMark := []byte{0}
	hugeLength := []byte{0xff, 0xff, 0xff, 0x7f}
	noFilter := []byte{}

	f.Add(goodBlock, noFilter, slices.Concat(limit, length), int64(0), int64(0))
	f.Add(goodBlock, noFilter, slices.Concat(limit, largeMark, length), int64(0), int64(0))
	f.Add(goodBlock, noFilter, slices.Concat(limit, hugeLength), int64(0), int64(0))
	f.Add(goodBlock, []byte{0xff}, slices.Concat(limit, length), int64(-1<<40), int64(1<<40))

	// The two shifts make the footer point to the wrong places.
	f.Fuzz(func(t *testing.T, onlyBlock, filter, index []byte, filterShift, indexShift int64) {
		data := appendSection(nil, onlyBlock)
		filterOffset := int64(len(data)) + filterShift
		data = appendSection(data, filter)
		indexOffset := int64(len(data)) + indexShift
		data = appendSection(data, index)

		data = appendFooter(data, filterOffset, indexOffset, "terrace1")

		fuzztest.Frugal(t, len(data), func() {
			if err := read(data); err != nil {
				require.ErrorIs(t, err, corrupt.Err, "on a working disk, only corruption can fail a read")
			}
		})
	})
}
