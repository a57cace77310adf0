package compaction

import (
	"bytes"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Sieve decides which entries are copied to the new tables. It must be shown
// every entry, in order.
//
// Snapshots cut the sequence numbers into stripes. Nobody reads from inside a
// stripe, so of a key's versions in one stripe only the newest can be seen:
//
//	snapshots            4           8
//	versions of k   @1  @3 │ @5  @7 │ @9
//	kept                @3 │     @7 │ @9
type Sieve struct {
	// MayLieBelow reports whether an older version of a key may be in a table
	// that takes no part in the merge.
	MayLieBelow func(key []byte) bool

	// Snapshots is the moments at which somebody may still read, ascending.
	Snapshots []keys.Seq

	last       []byte // the user key of the previous entry
	lastStripe int
}

// Keep reports whether anybody could tell if the entry were gone.
func (s *Sieve) Keep(key keys.Internal) bool {
	stripe, _ := slices.BinarySearch(s.Snapshots, key.Seq())
	if bytes.Equal(key.User, s.last) && stripe == s.lastStripe {
		return false // a newer version hides it
	}
	s.last = append(s.last[:0], key.User...)
	s.lastStripe = stripe

	// A tombstone may go only when nothing is left for it to hide, and no
	// snapshot is older: that one's transaction must still notice the delete.
	return !key.IsTombstone() || stripe > 0 || s.MayLieBelow(key.User)
}
