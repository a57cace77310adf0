package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/version"

// Layout is where the data is at one moment.
type Layout struct {
	MemtableBytes, ImmutableBytes int64
	Levels                        [version.NumLevels]version.Level
}

// InspectLevels returns the present layout. The caller must not change it.
func (db *DB) InspectLevels() (Layout, error) {
	v, err := db.acquireView()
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
