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

// We report only every 509th dead entry, and count it 509 times. The number is a
// prime, so that the samples do not fall in step with a pattern in the data.
const deadSampleRate = 509

// countDeadEntry counts the current entry, which is dead.
func (it *DBIter) countDeadEntry(key keys.Internal) {
	count := it.db.counters.deadEntries.Add(1)
	if count%deadSampleRate != 0 {
		return
	}

	// We charge the cost to the memtable or table that has the key's newest version.
	// Flushing or compacting that place is what will remove the dead entry.
	newest, err := it.db.find(it.view, key.User, ignoreProbe)
	if err != nil || !newest.Found {
		return
	}

	// A transaction's iterator also passes entries that only its uncommitted writes hide.
	// For everybody else those are still live, so no compaction would remove them.
	hasNewerVersion := newest.Entry.Key.Seq() > key.Seq()
	isDeadForEverybody := hasNewerVersion || newest.Entry.Key.IsTombstone()
	if !isDeadForEverybody {
		return
	}

	// Asking for a large value would read it from the disk, which the scan itself
	// does not do. So we add the value's size only if no table has a large value.
	size := len(key.User)
	if !it.view.version.HasLargeEntries {
		size += len(it.entries.Value())
	}
	cost := deadSampleRate * compaction.DeadEntryCost(size)
	it.db.tree.addScanCost(it.view, newest, cost)
}
