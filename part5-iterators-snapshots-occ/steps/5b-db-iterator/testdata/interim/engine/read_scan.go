package engine

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// newIterator returns an iterator over a view, which the iterator releases when
// it is closed. The buffer is for a transaction's writes, and is nil until step 5f.
func (db *DB) newIterator(view readView, lower, upper []byte, buffer *writeBuffer) *DBIter {
	it := &DBIter{db: db, view: view, lower: bytes.Clone(lower), upper: bytes.Clone(upper)}
	it.entries = iterator.Merge(keys.Compare, db.sources(view)...)

	db.tree.addL0Cost(view)
	db.tree.addIterator(it)
	db.trace.openedIterator(it)
	return it
}
