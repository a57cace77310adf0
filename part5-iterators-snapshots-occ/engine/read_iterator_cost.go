package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// A scan loses time on dead entries: tombstones, and the versions that newer ones
// hide. Think of a queue whose first million keys have been deleted. Every scan
// for its head passes a million tombstones.
//
// So scans report that lost time. Once it adds up to the time that a flush or a
// compaction takes, one is run, and it removes the dead entries.

// One dead entry in deadSampleRate is reported, and stands for all of those. The
// rate is a prime, so that the samples do not follow a pattern in the data.
const deadSampleRate = 509

// countDeadEntry counts the current entry, which is dead.
func (it *DBIter) countDeadEntry(key keys.Internal) {
	count := it.db.counters.deadEntries.Add(1)
	if count%deadSampleRate != 0 {
		return
	}

	// The dead entry goes away when the newest version of its key is flushed or
	// compacted. So the cost is charged to the place of that version.
	newest, err := it.db.find(it.view, key.User, ignoreProbe)
	if err != nil || !newest.Found {
		return
	}

	// Asking for a large value would read it from the disk, which the scan itself
	// does not do. So values count only where we know that none is large.
	size := len(key.User)
	if !it.view.version.HasLargeEntries {
		size += len(it.entries.Value())
	}
	cost := deadSampleRate * compaction.DeadEntryCost(size)
	it.db.tree.addScanCost(it.view, newest, cost)
}
