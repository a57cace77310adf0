package compaction

import (
	"bytes"

	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

// Sieve decides which entries are copied to the new tables. It must be shown
// every entry, in order.
type Sieve struct {
	// MayLieBelow reports whether an older version of a key may be in a table
	// that takes no part in the merge.
	MayLieBelow func(key []byte) bool

	last []byte // the user key of the previous entry
}

// Keep reports whether anybody could tell if the entry were gone.
func (s *Sieve) Keep(key keys.Internal) bool {
	if bytes.Equal(key.User, s.last) {
		return false // a newer version hides it
	}
	s.last = append(s.last[:0], key.User...)

	// A tombstone may go only when nothing is left for it to hide.
	return !key.IsTombstone() || s.MayLieBelow(key.User)
}
