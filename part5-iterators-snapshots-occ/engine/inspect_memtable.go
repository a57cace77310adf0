package engine

import (
	"iter"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// InspectMemtable returns the published sequence number, and a walk over the
// memtable that yields each entry with its height in the skip list. The walk
// takes no lock. The caller must not change the bytes that it yields.
func (db *DB) InspectMemtable() (keys.Seq, iter.Seq2[keys.Entry, int], error) {
	view, err := db.tree.acquireView()
	if err != nil {
		return 0, nil, err
	}
	defer db.releaseView(view)
	return view.readSeq, view.mem.Towers(), nil
}
