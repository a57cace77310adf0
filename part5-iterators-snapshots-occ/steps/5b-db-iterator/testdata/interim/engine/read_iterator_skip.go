package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// skip moves past the current entry, which the caller should not see. It may also
// pass further versions of the same key that the caller should not see either.
func (it *DBIter) skip(key keys.Internal, verdict Verdict) {
	if verdict == Shadowed || verdict == Deleted {
		it.countDeadEntry(key)
		it.skipper.stepTowardsNextKey(it.entries)
		return
	}

	// The entry is too new, so we move towards the newest version that is visible.
	it.skipper.stepTowards(it.entries, it.view.readSeq)
}
