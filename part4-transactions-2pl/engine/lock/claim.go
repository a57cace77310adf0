package lock

import "fmt"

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

// A claimSet tells quickly whether any of its claims conflicts with another.
type claimSet struct {
	keys map[string]Mode
}

func newClaimSet(claims ...Claim) claimSet {
	s := claimSet{keys: make(map[string]Mode, len(claims))}
	for _, c := range claims {
		s.keys[c.Key] = max(s.keys[c.Key], c.Mode)
	}
	return s
}

func (s claimSet) conflicts(c Claim) bool {
	mode, ok := s.keys[c.Key]
	return ok && mode.conflicts(c.Mode)
}
