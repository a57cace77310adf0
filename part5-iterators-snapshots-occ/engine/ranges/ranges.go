// Package ranges is ranges of keys, and sets of them.
//
// A scan reads more than the keys that it returns: it also learns that there
// are no others in between. To protect that, a transaction has to name the
// range itself.
package ranges

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
)

// Range is the keys from Lower up to, but not including, Upper. It is never
// empty. No key is below "", so an empty Upper is free to mean "no end".
type Range struct{ Lower, Upper string }

// New returns the range between an iterator's bounds, unless it is empty.
func New(lower, upper []byte) (_ Range, nonEmpty bool) {
	r := Range{string(lower), string(upper)}
	return r, upper == nil || r.Lower < r.Upper
}

// Point is the range of one key.
func Point(key string) Range { return Range{key, key + "\x00"} }

// Contains reports whether key is in the range.
func (r Range) Contains(key string) bool { return r.Lower <= key && r.endsAfter(key) }

func (r Range) endsAfter(key string) bool { return r.Upper == "" || key < r.Upper }

// Overlaps reports whether some key is in both ranges.
func (r Range) Overlaps(o Range) bool { return r.endsAfter(o.Lower) && o.endsAfter(r.Lower) }

func (r Range) String() string {
	if r.Upper == "" {
		return fmt.Sprintf("keys from %.64q on", r.Lower)
	}
	return fmt.Sprintf("keys from %.64q up to %.64q", r.Lower, r.Upper)
}

// Set is a union of ranges. The zero Set is empty. Even its queries change
// it, so only one goroutine at a time may use it.
//
// It is an LSM tree in miniature: additions pile up unsorted, and are merged
// into the sorted part once searching them gets too slow.
type Set struct {
	sorted []Range // in order, and not overlapping
	recent []Range
}

// Add adds a range to the set.
func (s *Set) Add(r Range) {
	s.recent = append(s.recent, r)
	if len(s.recent) > 16+len(s.sorted) {
		s.All() // so that adding the same again and again takes no room
	}
}

// Overlaps reports whether some key is in both the set and r.
func (s *Set) Overlaps(r Range) bool {
	i := s.search(r.Lower)
	return i < len(s.sorted) && s.sorted[i].Overlaps(r) || slices.ContainsFunc(s.recent, r.Overlaps)
}

// Covers reports whether r lies within one range of the set.
func (s *Set) Covers(r Range) bool {
	within := func(outer Range) bool {
		return outer.Lower <= r.Lower && (outer.Upper == "" || !r.endsAfter(outer.Upper))
	}
	i := s.search(r.Lower)
	return i < len(s.sorted) && within(s.sorted[i]) || slices.ContainsFunc(s.recent, within)
}

// search returns the place of the first sorted range that ends after key.
func (s *Set) search(key string) int {
	if n := len(s.recent); n > 16 && n > len(s.sorted)/n {
		s.All()
	}
	return sort.Search(len(s.sorted), func(i int) bool { return s.sorted[i].endsAfter(key) })
}

// All returns the set as ranges that are in order and do not overlap.
func (s *Set) All() []Range {
	a := s.sorted
	b := s.recent
	slices.SortFunc(b, func(x, y Range) int { return cmp.Compare(x.Lower, y.Lower) })
	s.sorted = make([]Range, 0, len(a)+len(b))
	s.recent = nil
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].Lower < a[0].Lower {
			a, b = b, a
		}
		r := a[0]
		a = a[1:]
		if n := len(s.sorted); n == 0 || !s.sorted[n-1].Overlaps(r) {
			s.sorted = append(s.sorted, r)
		} else if last := &s.sorted[n-1]; last.Upper != "" && r.endsAfter(last.Upper) {
			last.Upper = r.Upper
		}
	}
	return s.sorted
}
