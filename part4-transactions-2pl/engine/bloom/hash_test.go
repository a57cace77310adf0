package bloom_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/bloom"
)

// Filters are stored. With another hash, old tables would hide their keys.
func TestTheHashOfAKeyNeverChanges(t *testing.T) {
	hashes := []struct {
		key  string
		want uint64
	}{
		{"", 0x8570e250fe4c2473},
		{"apple", 0x278ed1e57286ae15},
		{"user1", 0x5f9112b1988339d3},
		{"user2", 0x54424f3c2bdb18f1},
		{"\x00\xff\x80", 0x8871f17a876ac3ee},
		{strings.Repeat("k", 300) + "1", 0x5a739421a3032cfa},
	}
	for _, known := range hashes {
		require.Equal(t, known.want, bloom.Hash([]byte(known.key)), "the hash of %q is part of the stored format", known.key)
	}
}

// BitsOf calls pickBit for each i from 0 to 6.
func TestTheBitsOfAKeyNeverChange(t *testing.T) {
	examples := []struct {
		key        string
		filterSize int
		want       []uint64
	}{
		{"apple", 8, []uint64{45, 25, 21, 10, 25, 7, 24}},
		{"banana", 8, []uint64{62, 12, 38, 60, 45, 1, 10}},
		{"cherry", 8, []uint64{35, 39, 5, 45, 3, 5, 38}},
		{"apple", 13, []uint64{73, 41, 34, 17, 41, 11, 39}},
		{"apple", 1 << 20, []uint64{5919360, 3326176, 2817655, 1428402, 3314707, 964427, 3191784}},
	}
	for _, example := range examples {
		filter := make(bloom.Filter, example.filterSize)
		got := filter.BitsOf(bloom.Hash([]byte(example.key)))
		require.Equal(t, fmt.Sprint(example.want), fmt.Sprint(got), "the bits that pickBit gives for %q in a filter of %d bytes", example.key, example.filterSize)
	}
}
