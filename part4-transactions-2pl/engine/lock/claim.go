package lock

import (
	"cmp"
	"fmt"
	"slices"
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
}

func (c Claim) String() string { return fmt.Sprintf("key %.64q", c.Key) }

// InOrder sorts claims by key, and keeps the stronger of two for the same key.
// It may change the slice that it is given.
//
// Owners who all lock in key order cannot deadlock: each waits only for a key
// after all that it holds, and keys cannot go on rising around a circle.
func InOrder(claims []Claim) []Claim {
	if len(claims) == 1 {
		return claims
	}
	slices.SortFunc(claims, func(a, b Claim) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(b.Mode, a.Mode))
	})
	return slices.CompactFunc(claims, func(a, b Claim) bool { return a.Key == b.Key })
}
