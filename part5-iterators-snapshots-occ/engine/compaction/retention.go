package compaction

import (
	"bytes"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Retention decides which entries are copied to the new tables. It must be shown
// every entry, in order.
//
// A new read wants only the newest version of a key. A read that has begun already may
// want an older one, but it goes on reading the old tables, so it needs nothing kept.
//
// Snapshots do need older versions. They cut the sequence numbers into stripes. The
// snapshot at the end of a stripe wants only the key's newest version in that stripe, so
// that is the only one kept:
//
//	snapshots at           4        8
//	stripe             0   │    1   │  2
//	versions of k   @1  @3 │ @5  @7 │ @9
//	kept                @3 │     @7 │ @9
type Retention struct {
	// MayLieBelow reports whether an older version of a key may be in a table
	// that takes no part in the merge.
	MayLieBelow func(key []byte) bool

	// Snapshots lists the sequence numbers of all snapshots, in ascending order.
	Snapshots []keys.Seq

	lastKey    []byte // the user key of the previous entry
	lastStripe int
}

// Keep reports whether the entry has to be kept, because a read would notice its loss.
func (r *Retention) Keep(key keys.Internal) bool {
	// An entry is in stripe n if n snapshots are older than it.
	stripe, _ := slices.BinarySearch(r.Snapshots, key.Seq())
	if bytes.Equal(key.User, r.lastKey) && stripe == r.lastStripe {
		return false // A newer version in the same stripe hides this one.
	}
	r.lastKey = append(r.lastKey[:0], key.User...)
	r.lastStripe = stripe

	if !key.IsTombstone() {
		return true
	}
	// While there is an older snapshot, the tombstone has two jobs. It hides the versions
	// that are kept for that snapshot. It also lets an optimistic transaction, which may
	// be reading from that snapshot, see that the key has changed.
	hasOlderSnapshot := stripe > 0
	if hasOlderSnapshot {
		return true
	}
	// If we dropped a tombstone that still hides something, the key would come back.
	return r.MayLieBelow(key.User)
}
