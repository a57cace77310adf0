// Package ranges describes ranges of keys, and sets of such ranges.
//
// A scan reads more than the keys that it returns. It also learns that there are
// no others in between. To protect that, a transaction has to name the range itself.
package ranges

import (
	"bytes"
	"fmt"
)

// Range is the keys from Lower up to, but not including, Upper. It is never empty.
// If Upper is "", the range has no end.
type Range struct {
	Lower string
	Upper string
}

// New returns the range between an iterator's bounds, where a nil bound is no bound.
// If no key can lie between them, ok is false.
func New(lower, upper []byte) (r Range, ok bool) {
	isEmpty := upper != nil && bytes.Compare(lower, upper) >= 0
	if isEmpty {
		return Range{}, false
	}
	return Range{Lower: string(lower), Upper: string(upper)}, true
}

// Point returns the range that holds only key.
func Point(key string) Range {
	// No key lies between key and the same bytes with a zero added.
	return Range{Lower: key, Upper: key + "\x00"}
}

// Contains reports whether key is in the range.
func (r Range) Contains(key string) bool {
	return r.Lower <= key && r.endsAfter(key)
}

// Overlaps reports whether some key is in both ranges.
func (r Range) Overlaps(other Range) bool {
	return r.endsAfter(other.Lower) && other.endsAfter(r.Lower)
}

// isWithin reports whether every key of r is also in outer.
func (r Range) isWithin(outer Range) bool {
	return outer.Lower <= r.Lower && !r.endsLaterThan(outer)
}

// endsAfter reports whether key comes before the end of the range.
func (r Range) endsAfter(key string) bool {
	return r.isEndless() || key < r.Upper
}

// endsLaterThan reports whether r goes on past the end of other.
func (r Range) endsLaterThan(other Range) bool {
	return !other.isEndless() && r.endsAfter(other.Upper)
}

// isEndless reports whether the range has no upper bound.
func (r Range) isEndless() bool { return r.Upper == "" }

func (r Range) String() string {
	if r.isEndless() {
		return fmt.Sprintf("keys from %.64q on", r.Lower)
	}
	return fmt.Sprintf("keys from %.64q up to %.64q", r.Lower, r.Upper)
}
