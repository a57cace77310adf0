package engine

import (
	"sync"
)

// These methods let the tests watch a flush, and call its parts one by one.

// HeldMutexes names the mutexes that somebody holds, in the order in which they are taken.
func (db *DB) HeldMutexes() []string {
	var held []string
	note := func(name string, mu *sync.Mutex) {
		if mu.TryLock() {
			mu.Unlock()
		} else {
			held = append(held, name)
		}
	}
	note("writeMu", &db.writeMu)
	note("flushMu", &db.background.flushMu)
	note("compactMu", &db.background.compactMu)
	note("manifestMu", &db.background.manifestMu)
	note("removeMu", &db.tables.removeMu)
	note("tree.mu", &db.tree.mu)
	return held
}

// BeforeAJobFails makes each call of background.fail call look first.
func (db *DB) BeforeAJobFails(look func()) {
	db.background.fail = func(cause error) error {
		look()
		return db.fail(cause)
	}
}

// WriteL0Table writes the memtable as a flush would, and installs nothing.
func (db *DB) WriteL0Table() error {
	_, err := db.background.writeL0Table(db.tree.mem)
	return err
}

// MemtableIsEmptyCall returns a call of memtableIsEmpty.
func (db *DB) MemtableIsEmptyCall() TreeCall {
	return TreeCall{Name: "memtableIsEmpty", Run: func() { db.tree.memtableIsEmpty() }}
}

// MemtableSizes returns the sizes of both memtables. The caller holds the tree's mutex.
func (db *DB) MemtableSizes() (mem, imm int64) {
	if db.tree.imm != nil {
		imm = db.tree.imm.mem.Size()
	}
	return db.tree.mem.Size(), imm
}

func (db *DB) RotateMemtable()            { db.tree.rotateMemtable("000001.wal", 0, 2) }
func (db *DB) DropImmutable()             { db.tree.dropImmutable() }
func (db *DB) FlushImmutable() error      { return db.background.flush() }
func (db *DB) FailWith(cause error) error { return db.fail(cause) }
func (db *DB) StoredFailure() error       { return db.status.failure() }
