package engine

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// NewIterator returns an iterator over the keys from lower up to, but not
// including, upper. A nil bound is no bound. It shows the database as it is
// now, whatever happens later, and holds on to memtables and tables until Close.
func (db *DB) NewIterator(lower, upper []byte) *DBIter {
	return db.newIterator(db.acquireView, lower, upper, nil)
}

// newIterator returns an iterator over a view and, if own is not nil, over a
// transaction's writes on top of it.
func (db *DB) newIterator(acquire func() (view, error), lower, upper []byte, own *writeBuffer) *DBIter {
	v, err := acquire()
	if err != nil {
		return &DBIter{err: err}
	}
	it := &DBIter{db: db, view: v, lower: bytes.Clone(lower), upper: bytes.Clone(upper)}
	db.noteReadOfL0(v)
	sources := db.sources(v)
	if own != nil {
		var writes iterator.Iterator
		writes, it.ownUpTo = own.newIterator()
		sources = append([]iterator.Iterator{writes}, sources...)
	}
	it.entries = iterator.Merge(keys.Compare, sources...)

	db.mu.Lock()
	defer db.mu.Unlock()
	db.iterators[it] = v
	return it
}

// sources returns an iterator for each sorted run in a view, newest first.
func (db *DB) sources(v view) (sources []iterator.Iterator) {
	for _, mem := range v.memtables() {
		sources = append(sources, mem.NewIterator())
	}
	for _, run := range v.version.Runs() {
		sources = append(sources, db.tables.NewIterator(run))
	}
	return sources
}

func (db *DB) releaseIterator(it *DBIter) {
	db.mu.Lock()
	delete(db.iterators, it)
	db.mu.Unlock()
	db.releaseView(it.view)
}
