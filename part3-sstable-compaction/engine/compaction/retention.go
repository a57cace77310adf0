package compaction

import (
	"bytes"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// Retention decides which entries are copied to the new tables. It must be shown
// every entry, in order.
//
// A new read wants only the newest version of a key. A read that has begun already may
// want an older one, but it goes on reading the old tables, so it needs nothing kept.
type Retention struct {
	// MayLieBelow reports whether an older version of a key may be in a table
	// that takes no part in the merge.
	MayLieBelow func(key []byte) bool

	lastKey []byte // the user key of the previous entry
}

// Keep reports whether the entry has to be kept, because a read would notice its loss.
func (r *Retention) Keep(key keys.Internal) bool {
	if bytes.Equal(key.User, r.lastKey) {
		return false // A newer version hides this one.
	}
	r.lastKey = append(r.lastKey[:0], key.User...)

	if !key.IsTombstone() {
		return true
	}
	// If we dropped a tombstone that still hides something, the key would come back.
	return r.MayLieBelow(key.User)
}
