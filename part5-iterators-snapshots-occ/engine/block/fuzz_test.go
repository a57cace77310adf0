package block

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/shared/testkit/fuzztest"
)

func FuzzBlock(f *testing.F) {
	f.Add(evens(20), key(7))
	f.Add([]byte("\xff\xff\xff\xff\x01\x00\x00\x00"), []byte{})
	f.Fuzz(func(t *testing.T, data, target []byte) {
		fuzztest.Frugal(t, len(data), func() {
			it := NewIterator(data)
			steps := 0
			it.Seek(keys.At(target, 7))
			for it.First(); it.Valid(); it.Next() {
				steps++
			}
			require.LessOrEqual(t, steps, len(data)/4, "an entry takes four bytes at least")
		})
	})
}
