package ranges

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// Set is a union of ranges. The zero Set is empty and ready. Even a query may
// rearrange it, so only one goroutine at a time may use it.
//
// Inserting each range into one sorted list would take quadratic time. So a Set is
// an LSM tree in miniature. New ranges pile up in a short list, and now and then
// they are merged into the long, sorted one.
type Set struct {
	sorted []Range // in order, and not overlapping
	recent []Range // in the order in which they were added
}

// We never merge if there are only fewRanges recent ranges, or fewer.
const fewRanges = 16

// Add adds a range to the set.
func (s *Set) Add(r Range) {
	s.recent = append(s.recent, r)

	// A merge removes duplicates. Without it, a loop that adds the same range again
	// and again would use ever more memory.
	if len(s.recent) > len(s.sorted)+fewRanges {
		s.merge()
	}
}

// Overlaps reports whether some key is in both the set and r.
func (s *Set) Overlaps(r Range) bool {
	return s.anyRange(r.Lower, r.Overlaps)
}

// Covers reports whether r lies within one range of the set.
func (s *Set) Covers(r Range) bool {
	return s.anyRange(r.Lower, r.isWithin)
}

// All returns the set as ranges that are in order and do not overlap.
func (s *Set) All() []Range {
	s.merge()
	return s.sorted
}

// anyRange reports whether a range of the set matches. Of the sorted ranges, it
// tries only the first one that ends after key.
func (s *Set) anyRange(key string, matches func(Range) bool) bool {
	s.mergeIfSlow()
	i := sort.Search(len(s.sorted), func(i int) bool {
		return s.sorted[i].endsAfter(key)
	})
	if i < len(s.sorted) && matches(s.sorted[i]) {
		return true
	}
	return slices.ContainsFunc(s.recent, matches)
}

// mergeIfSlow merges if there are too many recent ranges to search.
//
// Say there are n sorted ranges, and we merge after every k additions. A query then
// reads up to k recent ranges. A merge reads n, which is n/k for each addition. The sum
// of k and n/k is least when k is the square root of n.
func (s *Set) mergeIfSlow() {
	squareRoot := int(math.Sqrt(float64(len(s.sorted))))
	if len(s.recent) > max(squareRoot, fewRanges) {
		s.merge()
	}
}

// merge moves the recent ranges into the sorted list.
func (s *Set) merge() {
	slices.SortFunc(s.recent, func(a, b Range) int {
		return cmp.Compare(a.Lower, b.Lower)
	})

	merged := make([]Range, 0, len(s.sorted)+len(s.recent))
	older := s.sorted
	for _, r := range s.recent {
		for len(older) > 0 && older[0].Lower <= r.Lower {
			merged = appendOrJoin(merged, older[0])
			older = older[1:]
		}
		merged = appendOrJoin(merged, r)
	}
	for _, r := range older {
		merged = appendOrJoin(merged, r)
	}
	s.sorted = merged
	s.recent = nil
}

// appendOrJoin adds r to a sorted list, in which no range starts after r does. If r
// overlaps the last range, the two become one: a to d and c to f become a to f.
func appendOrJoin(list []Range, r Range) []Range {
	last := len(list) - 1
	if last < 0 || !list[last].Overlaps(r) {
		return append(list, r)
	}
	if r.endsLaterThan(list[last]) {
		list[last].Upper = r.Upper
	}
	return list
}
