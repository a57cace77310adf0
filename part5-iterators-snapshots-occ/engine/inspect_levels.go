package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// Layout says how much data is in each memtable, and which tables are in each level.
type Layout struct {
	MemtableBytes  int64
	ImmutableBytes int64
	Levels         [version.NumLevels]version.Level
}

// InspectLevels returns the present layout. The caller must not change it.
func (db *DB) InspectLevels() (Layout, error) {
	v, err := db.tree.acquireView()
	if err != nil {
		return Layout{}, err
	}
	defer db.releaseView(v)
	layout := Layout{MemtableBytes: v.mem.Size(), Levels: v.version.Levels}
	if v.imm != nil {
		layout.ImmutableBytes = v.imm.Size()
	}
	return layout, nil
}

// SpaceAmplification returns the bytes of all entries in the tables, divided by
// the bytes of the entries that hold a key's present value. It reads every
// table. If there are no tables, it returns zero.
func (db *DB) SpaceAmplification() (float64, error) {
	v, err := db.tree.acquireView()
	if err != nil {
		return 0, err
	}
	defer db.releaseView(v)

	// The live entries are those that a compaction of all tables would keep.
	nothingBelow := func([]byte) bool { return false }
	retention := compaction.Retention{MayLieBelow: nothingBelow}

	var allBytes, liveBytes int64
	it := db.tables.merge(v.version)
	for it.First(); it.Valid(); it.Next() {
		size := int64(len(it.Key().User) + len(it.Value()))
		allBytes += size
		if retention.Keep(it.Key()) {
			liveBytes += size
		}
	}
	liveBytes = max(liveBytes, 1) // Tables that hold only garbage must not score zero.
	return ratio(allBytes, liveBytes), db.status.readError(it.Err())
}
