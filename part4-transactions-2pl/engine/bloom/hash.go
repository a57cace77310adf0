package bloom

import (
	"hash/fnv"
	"math/bits"
)

// Filters are stored in tables. So the functions in this file are part of the file
// format, and must give the same results in every process and every release.

// golden is 2⁶⁴ divided by the golden ratio. Multiplying a number by it spreads
// that number's low bits over the high bits of the result.
const golden = 0x9e3779b97f4a7c15

// Hash returns all that a filter needs to know about a key.
func Hash(key []byte) uint64 {
	hasher := fnv.New64a()
	hasher.Write(key)
	hash := hasher.Sum64()

	// With FNV alone, keys such as "user1" and "user2" get hashes that are alike.
	// These three steps mix each bit into all the others.
	hash ^= hash >> 32
	hash *= golden
	hash ^= hash >> 29
	return hash
}

// pickBit returns the position of a key's i-th bit in the filter, for i from 0 to
// hashCount-1. The filter must not be empty.
func (f Filter) pickBit(hash uint64, i int) uint64 {
	// Mixing i into the key's hash gives us a different hash for each i.
	salt := uint64(i) * golden
	mixed := (hash ^ salt) * golden

	// We scale the hash down to the filter's size: the position is mixed × bitCount ÷ 2⁶⁴.
	// Mul64 returns a product of 128 bits in two halves. Taking the high half divides by 2⁶⁴.
	bitCount := uint64(len(f)) * 8
	bit, _ := bits.Mul64(mixed, bitCount)
	return bit
}
