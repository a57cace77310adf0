// Package bloom answers "might this table hold that key?" without reading the
// table. It is a Bloom filter (Bloom, 1970).
//
// A filter is an array of bits. Each key sets a few, chosen by its hash. With
// three bits for each key, a filter of apple and banana might be:
//
//	bit      0 1 2 3 4 5 6 7 8 9
//	filter   0 1 0 1 1 0 0 1 0 1     apple set 1, 4 and 7; banana set 3, 4 and 9
//
// If cherry's bits are 1, 5 and 9, then cherry was never added, because bit 5 is
// clear. If date's are 1, 3 and 9, the filter says "maybe", and is wrong. That is a
// false positive. With the constants below, that happens for about 1% of absent keys.
package bloom

const (
	bitsPerKey = 10 // This sets the filter's size.
	hashCount  = 7  // Each key sets this many bits. The best number is bitsPerKey × ln 2.
	minBytes   = 8  // A smaller filter would have too many false positives.
)

// Filter is a Bloom filter, in the form in which it is stored.
type Filter []byte

// New returns the filter of the keys with the given hashes. It has bitsPerKey bits for
// each hash, rounded up to whole bytes, and minBytes at least.
func New(hashes []uint64) Filter {
	bitCount := len(hashes) * bitsPerKey
	byteCount := (bitCount + 7) / 8
	f := make(Filter, max(byteCount, minBytes))
	for _, hash := range hashes {
		for i := range hashCount {
			f.set(f.pickBit(hash, i))
		}
	}
	return f
}

// MayContain returns false only if the key with that hash was not added. A filter
// may have any length, and one of no bytes rules nothing out.
func (f Filter) MayContain(hash uint64) bool {
	if len(f) == 0 {
		return true // A filter with no bits cannot rule anything out.
	}
	for i := range hashCount {
		if !f.isSet(f.pickBit(hash, i)) {
			return false
		}
	}
	return true
}

// set sets a bit. Bit 0 is the lowest bit of the first byte, and bit 8 that of the second.
func (f Filter) set(bit uint64) {
	f[bit/8] |= 1 << (bit % 8)
}

// isSet reports whether a bit is set.
func (f Filter) isSet(bit uint64) bool {
	return f[bit/8]&(1<<(bit%8)) != 0
}
