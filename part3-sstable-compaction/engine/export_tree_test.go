package engine

import (
	"sync"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// These methods exist only for the tests. With them a test can arrange the tree by
// hand, and so try one part of the engine without the others.

// TreeMutex returns the mutex that guards the tree.
func (db *DB) TreeMutex() *sync.Mutex {
	return &db.tree.mu
}

// PublishUpTo makes it seem that there have been seq writes.
func (db *DB) PublishUpTo(seq keys.Seq) {
	db.tree.published.Store(uint64(seq))
}

// FreezeMemtable makes the memtable immutable, and leaves the log alone.
func (db *DB) FreezeMemtable() {
	db.tree.mu.Lock()
	defer db.tree.mu.Unlock()
	db.tree.imm = &immutableMemtable{mem: db.tree.mem}
	db.tree.mem = memtable.New()
}

// InstallInMemory applies an edit to the tree, and deletes the tables that become
// obsolete. It tells no manifest.
func (db *DB) InstallInMemory(edit version.Edit) {
	next := db.tree.currentVersion().Apply(edit)
	obsolete := db.tree.install(next)
	db.tables.removeTables(obsolete)
}

// A TreeCall is a call of one of the tree's methods.
type TreeCall struct {
	Name string
	Run  func()
}

// TreeCallsOfReads returns calls of the methods that views and Versions go through.
func (db *DB) TreeCallsOfReads() []TreeCall {
	var view readView
	return []TreeCall{
		{Name: "acquireView", Run: func() { view, _ = db.tree.acquireView() }},
		{Name: "releaseView", Run: func() { db.tree.releaseView(view) }},
		{Name: "currentVersion", Run: func() { db.tree.currentVersion() }},
		{Name: "install", Run: func() { db.tree.install(&version.Version{}) }},
	}
}

// TakeMemtableCall returns a call of the method by which recovery empties the memtable.
func (db *DB) TakeMemtableCall() TreeCall {
	return TreeCall{Name: "takeMemtable", Run: func() { db.tree.takeMemtable() }}
}

// WriteMemtable writes a memtable as a table, with no older tables below it.
func (db *DB) WriteMemtable(mem *memtable.Memtable) (version.Level, error) {
	return db.tables.writeMemtable(mem, &version.Version{})
}

// TreeCallsOfFlushes returns calls of the methods that the immutable memtable goes through.
func (db *DB) TreeCallsOfFlushes() []TreeCall {
	return []TreeCall{
		{Name: "rotateMemtable", Run: func() { db.tree.rotateMemtable("000001.wal", 0, 2) }},
		{Name: "immutable", Run: func() { db.tree.immutable() }},
		{Name: "dropImmutable", Run: db.tree.dropImmutable},
	}
}

// InstallDurably makes an edit take effect as the result of a job does.
func (db *DB) InstallDurably(edit version.Edit) error {
	return db.background.install(edit)
}
