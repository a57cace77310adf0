package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// A view is everything that one read needs: the memtables and tables that held
// the data when the read began, and its read sequence number.
//
// Rotations, flushes and compactions go on during the read. They make new
// memtables and tables, and do not change the ones in the view.
type view struct {
	readSeq keys.Seq
	mem     *memtable.Memtable
	imm     *memtable.Memtable // nil if there was no immutable memtable
	version *version.Version   // the tables
}

// memtables lists the view's memtables, newest first.
func (v view) memtables() []*memtable.Memtable {
	if v.imm == nil {
		return []*memtable.Memtable{v.mem}
	}
	return []*memtable.Memtable{v.mem, v.imm}
}

// acquireView returns a view of the present. None of its tables is deleted
// before the caller has called releaseView.
func (t *tree) acquireView() (view, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.status.checkOpen(); err != nil {
		return view{}, err
	}
	v := view{readSeq: t.readSeq(), mem: t.mem}
	if t.imm != nil {
		v.imm = t.imm.mem
	}
	v.version = t.versions.Acquire()
	return v, nil
}

// releaseView undoes acquireView. It returns the numbers of the tables that
// nobody needs any more, which the caller should delete.
func (t *tree) releaseView(v view) []uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.versions.Release(v.version)
}
