// Package bloom answers "might this table hold that key?" without reading it.
//
// A filter is an array of bits. Each key sets a few, chosen by its hash. If
// one of a key's bits is clear, the key was never added. If all are set it
// probably was, but other keys may have set them: with 10 bits for each key
// and 7 probes, that happens about once in a hundred.
package bloom

import (
	"hash/fnv"
	"math/bits"
)

const (
	bitsPerKey = 10
	probes     = 7 // bitsPerKey × ln 2 gives the fewest false positives

	golden = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio: multiplying by it mixes bits well
)

// Filter is a Bloom filter, in the form in which it is stored.
type Filter []byte

// Hash is all that a filter needs to know of a key. Filters are stored, so it
// must be the same in every process.
func Hash(key []byte) uint64 {
	h := fnv.New64a()
	h.Write(key)
	// In FNV the last bytes barely reach the upper bits. Stir them in.
	x := h.Sum64()
	x = (x ^ x>>32) * golden
	return x ^ x>>29
}

// New returns the filter of the keys with the given hashes.
func New(hashes []uint64) Filter {
	f := make(Filter, max(8, (len(hashes)*bitsPerKey+7)/8))
	for _, hash := range hashes {
		for i := range probes {
			index, mask := f.bit(hash, i)
			f[index] |= mask
		}
	}
	return f
}

// MayContain is false only if the key with that hash was not added.
func (f Filter) MayContain(hash uint64) bool {
	if len(f) == 0 {
		return true // no bits rule nothing out
	}
	for i := range probes {
		if index, mask := f.bit(hash, i); f[index]&mask == 0 {
			return false
		}
	}
	return true
}

// bit locates probe i. One hash gives them all, stirred anew for each.
func (f Filter) bit(hash uint64, i int) (index uint64, mask byte) {
	n, _ := bits.Mul64((hash^uint64(i)*golden)*golden, uint64(8*len(f))) // scaled down to the number of bits
	return n / 8, 1 << (n % 8)
}
