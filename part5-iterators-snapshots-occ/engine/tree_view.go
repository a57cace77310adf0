package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// A readView is everything that one read needs: the memtables and tables that held
// the data when the read began, and its read sequence number.
//
// Rotations, flushes and compactions go on during the read. They make new
// memtables and tables, and do not change the ones in the view.
type readView struct {
	readSeq keys.Seq
	mem     *memtable.Memtable
	imm     *memtable.Memtable // nil if there was no immutable memtable
	version *version.Version   // the list of tables
}

// memtables lists the view's memtables, newest first.
func (view readView) memtables() []*memtable.Memtable {
	if view.imm == nil {
		return []*memtable.Memtable{view.mem}
	}
	return []*memtable.Memtable{view.mem, view.imm}
}

// acquireView returns a view of the present. None of its tables is deleted
// before the caller has called releaseView.
func (t *tree) acquireView() (readView, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.status.checkOpen(); err != nil {
		return readView{}, err
	}
	view := readView{readSeq: t.readSeq(), mem: t.mem}
	if t.imm != nil {
		view.imm = t.imm.mem
	}
	view.version = t.versions.Acquire()
	return view, nil
}

// releaseView undoes acquireView. It returns the numbers of the tables that
// nobody needs any more, which the caller should delete.
func (t *tree) releaseView(view readView) []uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.versions.Release(view.version)
}
