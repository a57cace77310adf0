package block_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/shared/testkit/fuzztest"
)

// Whatever the bytes are, an iterator neither panics nor runs for ever.
func FuzzBlock(f *testing.F) {
	f.Add(exampleBlock(), numberedKey(7))
	f.Add([]byte("\xff\xff\xff\xff\x01\x00\x00\x00"), []byte{}) // The only restart lies outside the block.
	f.Fuzz(func(t *testing.T, data, target []byte) {
		fuzztest.Frugal(t, len(data), func() {
			it := block.NewIterator(data)
			it.Seek(keys.At(target, 7))

			entries := 0
			for it.First(); it.Valid(); it.Next() {
				entries++
			}
			require.LessOrEqual(t, entries, len(data)/4, "an entry takes four bytes at least")
		})
	})
}
