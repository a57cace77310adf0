package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// A view is all the places where data is, at one moment. Rotations, flushes
// and compactions go on, but they make new things and leave these alone.
type view struct {
	moment   keys.Seq
	mem, imm *memtable.Memtable // imm may be nil
	version  *version.Version
}

// acquireView returns the present view. Its tables stay until releaseView.
func (db *DB) acquireView() (view, error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.closed.Load() {
		return view{}, ErrClosed
	}
	v := view{moment: db.now(), mem: db.mem, version: db.versions.Acquire()}
	if db.imm != nil {
		v.imm = db.imm.Memtable
	}
	return v, nil
}

func (db *DB) releaseView(v view) {
	db.mu.Lock()
	obsolete := db.versions.Release(v.version)
	db.mu.Unlock()
	db.removeTables(obsolete)
}

// memtables lists the view's memtables, newest first.
func (v view) memtables() []*memtable.Memtable {
	if v.imm == nil {
		return []*memtable.Memtable{v.mem}
	}
	return []*memtable.Memtable{v.mem, v.imm}
}
