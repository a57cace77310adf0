package lock

import (
	"cmp"
	"fmt"
	"slices"
)

// Mode is the strength of a lock.
type Mode int

const (
	// Shared is for reading. Any number of owners can hold it together.
	Shared Mode = iota
	// Exclusive is needed for writing a key. Nobody else can lock that key meanwhile.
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
}

func (c Claim) String() string {
	return fmt.Sprintf("key %.64q", c.Key)
}

// InOrder sorts claims by key. Of two claims for one key, it keeps the stronger. It
// may change the slice that it is given.
//
// Owners who all lock their keys in order cannot deadlock. Each waits only for a key
// that is higher than all it holds, and keys cannot keep rising all the way round a cycle.
func InOrder(claims []Claim) []Claim {
	slices.SortFunc(claims, compareClaims)

	// CompactFunc keeps the first claim for each key, which is the stronger.
	return slices.CompactFunc(claims, func(a, b Claim) bool {
		return a.Key == b.Key
	})
}

// compareClaims is the order in which InOrder sorts.
func compareClaims(a, b Claim) int {
	if a.Key != b.Key {
		return cmp.Compare(a.Key, b.Key)
	}
	return cmp.Compare(b.Mode, a.Mode) // Exclusive goes before Shared.
}
