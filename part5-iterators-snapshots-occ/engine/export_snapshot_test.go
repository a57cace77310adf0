package engine

import (
	"maps"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Some promises about snapshots are about what happens between two steps of another
// goroutine, or about totals that callers cannot see. The functions here exist only to
// show those to the tests.

// HoldTree takes the tree's mutex, and returns the function that lets go of it.
func (db *DB) HoldTree() (letGo func()) {
	db.tree.mu.Lock()
	return db.tree.mu.Unlock
}

// SkipSequenceNumbers publishes a later sequence number, as writes do without the tree's mutex.
func (db *DB) SkipSequenceNumbers(count keys.Seq) {
	db.tree.publish(db.tree.readSeq() + count)
}

// MarkReleased does the first half of a Release, and reports whether that had been done already.
func (s *Snapshot) MarkReleased() bool {
	return s.released.Swap(true)
}

// ChargeScan reports that the iterator has lost time in a place.
func (it *DBIter) ChargeScan(place Probe, cost int64) {
	it.db.tree.addScanCost(it.view, place, cost)
}

// TableScanCosts returns the ScanCost that the compaction policy is shown.
func (db *DB) TableScanCosts() map[uint64]int64 {
	db.tree.mu.Lock()
	defer db.tree.mu.Unlock()
	return maps.Clone(db.tree.readerStats().ScanCost)
}

// SnapshotSeqs returns the list that flushes and compactions are given.
func (db *DB) SnapshotSeqs() []keys.Seq {
	return db.tree.snapshotSeqs()
}
