package lock

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// Mode is the strength of a lock.
type Mode int

// A shared lock is for reading. An exclusive one is for writing, and covers reading.
const (
	Shared Mode = iota
	Exclusive
)

func (m Mode) String() string { return [...]string{"shared", "exclusive"}[m] }

func (m Mode) conflicts(other Mode) bool { return m == Exclusive || other == Exclusive }

// Claim is a lock that somebody wants or has. The key need not exist: to have
// read that a key is absent is to have read it.
type Claim struct {
	Key  string
	Mode Mode
	// Range, if set, takes the place of Key; see range.go.
	Range *ranges.Range
}

func (c Claim) String() string {
	if c.Range != nil {
		return c.Range.String()
	}
	return fmt.Sprintf("key %.64q", c.Key)
}

// InOrder sorts claims by key, and keeps the stronger of two for the same key.
// A range stands before the keys in it, and ranges that overlap become one.
// It may change the slice that it is given.
//
// Owners who all lock single keys in order cannot deadlock: each waits only for
// a key after all that it holds, and keys cannot go on rising around a circle.
func InOrder(claims []Claim) []Claim {
	if len(claims) == 1 {
		return claims
	}
	claims = joinRanges(claims)
	slices.SortFunc(claims, func(a, b Claim) int {
		// A range's Key is empty, so it goes before a key at the same place.
		return cmp.Or(cmp.Compare(a.start(), b.start()), cmp.Compare(a.Key, b.Key), cmp.Compare(b.Mode, a.Mode))
	})
	return slices.CompactFunc(claims, func(a, b Claim) bool { return a.Key == b.Key && a.Range == b.Range })
}

// start is the first key that the claim covers.
func (c Claim) start() string {
	if c.Range != nil {
		return c.Range.Lower
	}
	return c.Key
}

func joinRanges(claims []Claim) []Claim {
	var all ranges.Set
	joined := claims[:0]
	for _, c := range claims {
		if c.Range != nil {
			all.Add(*c.Range)
		} else {
			joined = append(joined, c)
		}
	}
	return append(joined, rangeClaims(&all)...)
}

func rangeClaims(set *ranges.Set) (claims []Claim) {
	for _, r := range set.All() {
		claims = append(claims, Claim{Range: &r})
	}
	return claims
}

// ForUpdate makes each range exclusive that has an exclusive key in it. The
// claims must be InOrder. This is GetForUpdate for scans: of many who scan a
// range and then write into it, all but one would otherwise deadlock.
func ForUpdate(claims []Claim) []Claim {
	var lastRange *Claim
	for i, c := range claims {
		switch {
		case c.Range != nil:
			lastRange = &claims[i]
		case c.Mode == Exclusive && lastRange != nil && lastRange.Range.Contains(c.Key):
			lastRange.Mode = Exclusive
		}
	}
	return claims
}
