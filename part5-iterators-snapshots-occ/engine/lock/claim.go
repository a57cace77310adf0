package lock

import (
	"fmt"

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
	// Range, if set, takes the place of Key. A range is always Shared.
	Range *ranges.Range
}

func (c Claim) String() string {
	if c.Range != nil {
		return c.Range.String()
	}
	return fmt.Sprintf("key %.64q", c.Key)
}

// A claimSet tells quickly whether any of its claims conflicts with another.
type claimSet struct {
	keys map[string]Mode
	footprint
}

func newClaimSet(claims ...Claim) claimSet {
	s := claimSet{keys: make(map[string]Mode, len(claims))}
	for _, c := range claims {
		if s.add(c); c.Range == nil {
			s.keys[c.Key] = max(s.keys[c.Key], c.Mode)
		}
	}
	return s
}

func (s *claimSet) conflicts(c Claim) bool {
	mode, ok := s.keys[c.Key]
	return ok && mode.conflicts(c.Mode) || s.crosses(c)
}
