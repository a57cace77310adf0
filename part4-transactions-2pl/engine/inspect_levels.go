package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// Layout says how much data is in each memtable, and which tables are in each level.
type Layout struct {
	MemtableBytes  int64
	ImmutableBytes int64
	Levels         [version.NumLevels]version.Level
}

// InspectLevels returns the present layout. The caller must not change it.
func (db *DB) InspectLevels() (Layout, error) {
	view, err := db.tree.acquireView()
	if err != nil {
		return Layout{}, err
	}
	defer db.releaseView(view)
	layout := Layout{MemtableBytes: view.mem.Size(), Levels: view.version.Levels}
	if view.imm != nil {
		layout.ImmutableBytes = view.imm.Size()
	}
	return layout, nil
}

// SpaceAmplification returns the bytes of all entries in the tables, divided by
// the bytes of the entries that hold a key's present value. It reads every
// table. If there are no tables, it returns zero.
func (db *DB) SpaceAmplification() (float64, error) {
	view, err := db.tree.acquireView()
	if err != nil {
		return 0, err
	}
	defer db.releaseView(view)

	// The live entries are those that a compaction of all tables would keep.
	nothingBelow := func([]byte) bool { return false }
	retention := compaction.Retention{MayLieBelow: nothingBelow}

	var allBytes, liveBytes int64
	it := db.tables.merge(view.version)
	for it.First(); it.Valid(); it.Next() {
		size := int64(len(it.Key().User) + len(it.Value()))
		allBytes += size
		if retention.Keep(it.Key()) {
			liveBytes += size
		}
	}
	// If all is garbage, the result should be large. But ratio gives 0 for a divisor of 0.
	liveBytes = max(liveBytes, 1)
	return ratio(allBytes, liveBytes), db.status.readError(it.Err())
}
