package engine

import (
	"maps"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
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

// ErrReleased is what a read of a released snapshot returns.
var ErrReleased = errReleased

// TreeCallsOfSnapshots returns calls of the methods that snapshots and scan costs go through.
func (db *DB) TreeCallsOfSnapshots() []TreeCall {
	var seq keys.Seq
	var inputs version.Version
	inputs.Levels[1] = version.Level{{Number: 1}}
	return []TreeCall{
		{Name: "addSnapshot", Run: func() { seq = db.tree.addSnapshot() }},
		{Name: "snapshotSeqs", Run: func() { db.tree.snapshotSeqs() }},
		{Name: "removeSnapshot", Run: func() { db.tree.removeSnapshot(seq) }},
		{Name: "addScanCost", Run: func() { db.tree.addScanCost(readView{}, Probe{}, 1) }},
		{Name: "resetCostsFor", Run: func() { db.ForgetCostsOf(inputs) }},
	}
}

// ForgetCostsOf does to the costs what the end of a compaction with these inputs does.
func (db *DB) ForgetCostsOf(inputs version.Version) {
	db.tree.resetCostsFor(&compaction.Job{Inputs: inputs})
}

// ReplaceMemtableAndVersion makes every view out of date. The caller holds the tree's mutex.
func (db *DB) ReplaceMemtableAndVersion() {
	db.tree.mem = memtable.New()
	db.tree.versions.Install(&version.Version{})
}

// MemtableScanCost returns what scans have lost on the memtable.
func (db *DB) MemtableScanCost() int64 {
	db.tree.mu.Lock()
	defer db.tree.mu.Unlock()
	return db.tree.costs.memtableScanCost
}

// IsEarlyRotationDue asks what the worker that rotates asks.
func (db *DB) IsEarlyRotationDue() bool {
	return db.tree.isTrueNow(db.tree.earlyRotationIsDue)
}

// WriteInTablesOf writes entries as a compaction into the bottom level would.
func (db *DB) WriteInTablesOf(tableSize int64, entries iterator.Iterator) (version.Level, error) {
	return db.tables.writeTables(entries, &version.Version{}, tableSize)
}
