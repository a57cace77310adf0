package bloom_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/bloom"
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

func TestTheHashUsesEveryByteOfAKeyOfAnyLength(t *testing.T) {
	key := make([]byte, 65_536)
	for i := range key {
		key[i] = byte(i % 251)
	}
	sum := bloom.Hash(key)
	for length := range 300 {
		sum += bloom.Hash(key[:length])
	}
	require.Equal(t, "dee0e0712cb84a82", fmt.Sprintf("%x", sum), "the sum of the hashes of keys of 0 to 299 bytes, and of 65,536")
}

func TestManyGoroutinesMayHashAtOnce(t *testing.T) {
	key := make([]byte, 1<<20)
	want := bloom.Hash(key)
	got := make([]uint64, 16)
	var hashers sync.WaitGroup
	for i := range got {
		hashers.Go(func() { got[i] = bloom.Hash(key) })
	}
	hashers.Wait()
	require.Equal(t, slices.Repeat([]uint64{want}, len(got)), got, "the hashes of one key, from 16 goroutines, which must not share a hasher")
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

// A product that has lost even its lowest bits goes wrong just where one position gives way to the next.
func TestAPositionIsScaledDownExactly(t *testing.T) {
	const golden uint64 = 0x9e3779b97f4a7c15
	const inverseOfGolden uint64 = 0xf1de83e19937733d // Their product wraps around to 1.
	for _, size := range []int{1, 3, 8, 13, 125_000, 1<<21 + 1} {
		filter := make(bloom.Filter, size)
		bitCount := uint64(size) * 8
		for i := range uint64(7) {
			for _, position := range []uint64{1, bitCount / 3, bitCount - 1} {
				// This is the highest mixed number that is still below the position.
				highest, _ := bits.Div64(position-1, math.MaxUint64, bitCount)
				for above := range uint64(2) {
					mixed := highest + above
					hash := (mixed * inverseOfGolden) ^ (i * golden)
					require.Equal(t, int(position-1+above), int(filter.BitsOf(hash)[i]), "position %d of the hash %#x, whose mixed number is %#x, in a filter of %d bits", i, hash, mixed, bitCount)
				}
			}
		}
	}
}
