package ranges

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"
)

// Set is a union of ranges. The zero Set is empty and ready. Even a query may
// rearrange it, so only one goroutine at a time may use it.
//
// Inserting each range into one sorted list would take quadratic time. So a Set is
// an LSM tree in miniature. New ranges pile up in an unsorted list, and now and
// then they are merged into the sorted one.
type Set struct {
	sorted []Range // in order, and not overlapping
	recent []Range // in the order in which they were added
}

// Additions and queries do not merge until there are more than fewRanges recent ranges.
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
	for candidate := range s.candidatesFor(r) {
		if candidate.Overlaps(r) {
			return true
		}
	}
	return false
}

// Covers reports whether r lies within one range of the set.
func (s *Set) Covers(r Range) bool {
	for candidate := range s.candidatesFor(r) {
		if r.isWithin(candidate) {
			return true
		}
	}
	return false
}

// All returns the set as ranges that are in order and do not overlap.
func (s *Set) All() []Range {
	s.merge()
	return s.sorted
}

// candidatesFor yields the ranges that a query about r has to try. Those are all the
// recent ones, and just one of the sorted ones.
func (s *Set) candidatesFor(r Range) iter.Seq[Range] {
	return func(yield func(Range) bool) {
		s.mergeIfSlow()
		for _, recent := range s.recent {
			if !yield(recent) {
				return
			}
		}

		// We want the first sorted range that ends after r starts. The earlier ones are
		// too early for r. If this one is too late for r, so are all the later ones.
		i := sort.Search(len(s.sorted), func(i int) bool {
			return s.sorted[i].endsAfter(r.Lower)
		})
		if i < len(s.sorted) {
			yield(s.sorted[i])
		}
	}
}

// mergeIfSlow merges if there are too many recent ranges to search.
//
// Say there are n sorted ranges, and we merge after every k additions. A query then
// reads up to k recent ranges. A merge reads n ranges, and spread over k additions that is
// n/k each. The sum of k and n/k is least when k is the square root of n.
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
