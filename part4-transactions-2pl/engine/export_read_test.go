package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/memtable"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// These methods let the tests call the parts of a read one by one.

// A View is a readView that a test can look into.
type View struct {
	ReadSeq  keys.Seq
	Mem, Imm *memtable.Memtable
	Version  *version.Version
}

// TakeView acquires a view, and releases it at once.
func (db *DB) TakeView() (View, error) {
	view, err := db.tree.acquireView()
	if err != nil {
		return View{}, err
	}
	db.releaseView(view)
	return View{ReadSeq: view.readSeq, Mem: view.mem, Imm: view.imm, Version: view.version}, nil
}

// ReplaceAllThatAViewHas changes the four parts of a view, and returns the new ones. The
// caller holds the tree's mutex.
func (db *DB) ReplaceAllThatAViewHas() View {
	next := View{Mem: memtable.New(), Imm: memtable.New(), Version: &version.Version{}}
	next.ReadSeq = keys.Seq(db.tree.published.Add(1))
	db.tree.mem = next.Mem
	db.tree.imm = &immutableMemtable{mem: next.Imm}
	db.tree.versions.Install(next.Version)
	return next
}

// TreeCallsOfWrites returns calls of the methods that a write goes through.
func (db *DB) TreeCallsOfWrites() []TreeCall {
	write := record.Write{Kind: record.Put, Key: []byte("a")}
	return []TreeCall{
		{Name: "readSeq", Run: func() { db.tree.readSeq() }},
		{Name: "publish", Run: func() { db.tree.publish(1) }},
		{Name: "apply", Run: func() { db.tree.apply(write) }},
	}
}

// Find calls find with a new view. It also returns the probes that were passed to onProbe.
func (db *DB) Find(key []byte) (last Probe, all []Probe, err error) {
	view, err := db.tree.acquireView()
	if err != nil {
		return Probe{}, nil, err
	}
	defer db.releaseView(view)
	last, err = db.find(view, key, func(p Probe) { all = append(all, p) })
	return last, all, err
}

// GetAfter acquires a view, calls meanwhile, and then calls get with that view.
func (db *DB) GetAfter(key []byte, meanwhile func()) ([]byte, error) {
	view, err := db.tree.acquireView()
	if err != nil {
		return nil, err
	}
	defer db.releaseView(view)
	meanwhile()
	return db.get(view, key)
}

// HasBlock reports whether a block of a table is in the block cache.
func (db *DB) HasBlock(number uint64, block int) bool { return db.tables.cache.HasBlock(number, block) }

// MarkClosed does the first thing that Close does, and no more.
func (db *DB) MarkClosed() { db.status.closed.Store(true) }

func (db *DB) ReadError(err error) error { return db.status.readError(err) }
func (db *DB) RemoveFile(name string)    { db.tables.removeFile(name) }
func (db *DB) CloseTables()              { db.tables.close() }
