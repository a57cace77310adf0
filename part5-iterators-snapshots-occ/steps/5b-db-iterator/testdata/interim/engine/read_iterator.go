package engine

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/arena"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// DBIter walks over keys in order. It is for one goroutine at a time.
//
// Underneath it is a merge of all memtables and tables, which has every version
// of every key. DBIter picks the versions that its read sequence number can see.
// Here that number is 7:
//
//	entry     a@9      a@5       a@2        b@6 DELETE   b@3        c@4
//	verdict   TooNew   Emitted   Shadowed   Deleted      Shadowed   Emitted
//
// An iterator that fails stops as if it were at the end. So check Err, or the
// result of Close, after a loop.
type DBIter struct {
	db      *DB
	view    readView
	entries iterator.Iterator // the merge; nil once the iterator is closed
	lower   []byte
	upper   []byte

	key   []byte // nil unless the iterator is at a key
	value []byte
	err   error

	// decidedKey is the last key that got the verdict Emitted or Deleted. Any further
	// versions of that key are older, so they are Shadowed.
	decidedKey []byte
	skipper    versionSkipper
	copies     arena.Arena // the memory for key and value

	closeReason error          // the error for any move after closing
	onDecision  func(Decision) // nil unless Explain has been called
}

// Seek moves to the first key at or after key, within the bounds. It can go backwards too.
func (it *DBIter) Seek(key []byte) {
	if err := it.checkUsable(); err != nil {
		it.stop(err)
		return
	}
	if bytes.Compare(key, it.lower) < 0 {
		key = it.lower
	}
	it.decidedKey = nil
	it.entries.Seek(keys.At(key, keys.Latest))
	it.findNext()
}

// findNext passes over entries, from the current one on, until it meets one that the caller
// should see. At the upper bound, or at the end of the merge, it stops the iterator.
func (it *DBIter) findNext() {
	for it.entries.Valid() {
		key := it.entries.Key()
		if it.upper != nil && bytes.Compare(key.User, it.upper) >= 0 {
			break
		}
		verdict := it.judge(key)
		it.reportDecision(key, verdict)
		if verdict == Emitted {
			it.emit(key.User)
			return
		}
		it.skip(key, verdict)
	}

	it.stop(it.entries.Err())
}

// isVisible reports whether the iterator may see the write with a sequence number.
func (it *DBIter) isVisible(seq keys.Seq) bool {
	return seq <= it.view.readSeq
}

// emit makes the current entry the one that Key and Value return. If its value cannot be
// read, emit stops the iterator.
func (it *DBIter) emit(key []byte) {
	value := it.entries.Value()
	if value == nil && it.entries.Err() != nil {
		it.stop(it.entries.Err()) // The value could not be read; see table/large.go.
		return
	}

	// The caller gets copies. The originals change when the merge moves, or are
	// shared with other readers.
	it.key = it.copies.Clone(key)
	it.value = it.copies.Clone(value)
}

// release gives up all that the iterator holds. Its next move fails with reason.
//
// A transaction that ends calls this on its iterators, perhaps in the middle of
// the user's loop. The current key stays, so that the loop goes on to call Next
// and gets the error. Otherwise the loop would seem to have reached the end.
func (it *DBIter) release(reason error) {
	if it.entries == nil {
		return
	}
	it.db.tree.removeIterator(it)
	it.db.releaseView(it.view)
	// Clearing all other fields lets the garbage collector free the memtables.
	*it = DBIter{key: it.key, value: it.value, err: it.err, closeReason: reason}
}
