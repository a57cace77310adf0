package lock

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// Mode is the strength of a lock.
type Mode int

const (
	// Shared is for reading. Any number of owners can hold it together.
	Shared Mode = iota
	// Exclusive is needed for writing a key. Nobody else can lock that key meanwhile.
	// On a range it means "for update"; see range.go.
	Exclusive
)

func (m Mode) String() string {
	if m == Exclusive {
		return "exclusive"
	}
	return "shared"
}

// conflictsWith reports whether two owners cannot have these modes on one key together.
func (m Mode) conflictsWith(other Mode) bool {
	return m == Exclusive || other == Exclusive
}

// Claim is a lock that somebody wants or has.
//
// The key need not exist. A transaction that finds a key absent relies on that just
// as it would on a value, so it needs a lock just the same.
type Claim struct {
	Key  string
	Mode Mode
	// Range is nil unless the claim is for a range of keys. Key is then empty.
	Range *ranges.Range
}

func (c Claim) String() string {
	if c.isRange() {
		return c.Range.String()
	}
	return fmt.Sprintf("key %.64q", c.Key)
}

// InOrder sorts claims by key. Of two claims for one key, it keeps the stronger. It
// may change the slice that it is given.
//
// Ranges that overlap become one, and a range comes before the keys in it. Every range comes
// out Shared, whatever it was. A retry calls MarkRangesForUpdate afterwards.
//
// Owners who all lock their keys in order cannot deadlock. Each waits only for a key
// that is higher than all it holds, and keys cannot keep rising all the way round a cycle.
// Locks on ranges can still deadlock.
func InOrder(claims []Claim) []Claim {
	claims = joinRanges(claims)
	slices.SortFunc(claims, compareClaims)

	// CompactFunc keeps the first claim for each key, which is the stronger.
	return slices.CompactFunc(claims, func(a, b Claim) bool {
		areBothKeys := !a.isRange() && !b.isRange()
		return areBothKeys && a.Key == b.Key
	})
}

// compareClaims is the order in which InOrder sorts.
func compareClaims(a, b Claim) int {
	if a.firstKey() != b.firstKey() {
		return cmp.Compare(a.firstKey(), b.firstKey())
	}
	// If a range starts at a claimed key, the range goes first.
	if a.isRange() && !b.isRange() {
		return -1
	}
	if b.isRange() && !a.isRange() {
		return 1
	}
	return cmp.Compare(b.Mode, a.Mode) // Exclusive goes before Shared.
}
