package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
)

// ReleaseWith ends an iterator as the end of a transaction does. It exists only for the tests.
func (it *DBIter) ReleaseWith(reason error) {
	it.release(reason)
}

// WrapMerge puts something between the iterator and its merge.
func (it *DBIter) WrapMerge(wrap func(merge iterator.Iterator) iterator.Iterator) {
	it.entries = wrap(it.entries)
}

// NewIteratorInterrupted is like NewIterator, but calls interrupt once it has the view.
func (db *DB) NewIteratorInterrupted(interrupt func()) *DBIter {
	view, err := db.tree.acquireView()
	if err != nil {
		return failedIterator(err)
	}
	interrupt()
	return db.newIterator(view, nil, nil, nil)
}
