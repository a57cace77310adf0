package engine

import (
	"bytes"
	"iter"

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

	// These two are for an iterator that belongs to a transaction.
	lastOwnSeq keys.Seq     // the last of the transaction's writes that it shows
	tracker    *scanTracker // nil unless the transaction is optimistic
}

// Verdict is what a DBIter decides about one entry.
type Verdict int

// Only an entry with the verdict Emitted reaches the caller.
const (
	Emitted  Verdict = iota // The entry is its key's value.
	TooNew                  // The entry was written after the read sequence number.
	Shadowed                // A newer version of the key is visible.
	Deleted                 // The entry is a tombstone, so the key has no value.
)

// First moves to the first key.
func (it *DBIter) First() {
	it.Seek(nil)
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
	if it.tracker != nil {
		it.tracker.startAt(key)
	}
	it.decidedKey = nil
	it.entries.Seek(keys.At(key, keys.Latest))
	it.findNext()
}

// Next moves to the next key. If the iterator is not at a key, Next does nothing.
func (it *DBIter) Next() {
	if err := it.checkUsable(); err != nil {
		it.stop(err)
		return
	}
	if !it.Valid() {
		return
	}
	it.entries.Next()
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
	if it.tracker != nil {
		it.tracker.extendTo(it.upper)
	}
}

// judge gives the verdict on one entry. The versions of a key come newest first,
// so the first one that is visible decides whether the key has a value.
func (it *DBIter) judge(key keys.Internal) Verdict {
	if !it.isVisible(key.Seq()) {
		return TooNew
	}
	if bytes.Equal(key.User, it.decidedKey) {
		return Shadowed
	}
	it.decidedKey = append(it.decidedKey[:0], key.User...)
	if key.IsTombstone() {
		return Deleted
	}
	return Emitted
}

// isVisible reports whether the iterator may see the write with a sequence number.
func (it *DBIter) isVisible(seq keys.Seq) bool {
	// A transaction's uncommitted writes have very high numbers; see txn_own_writes.go.
	isOwnWrite := seq > ownSeqBase
	if isOwnWrite {
		return seq <= it.lastOwnSeq
	}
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
	if it.tracker != nil {
		it.tracker.extendThrough(key)
	}
}

// stop leaves the iterator at no key. At the end of the keys, err is nil.
func (it *DBIter) stop(err error) {
	it.key = nil
	it.value = nil
	it.err = err

	// An iterator has no DB once it has been released, or if it never opened.
	if it.db != nil {
		it.err = it.db.status.readError(err)
	}
}

// checkUsable returns the reason why the iterator cannot move, or nil if it can.
func (it *DBIter) checkUsable() error {
	if it.err != nil {
		return it.err
	}
	if it.entries == nil {
		return it.closeReason
	}
	return it.db.status.checkOpen()
}

// Valid reports whether the iterator is at a key.
func (it *DBIter) Valid() bool { return it.key != nil }

// Key is the current key, or nil. The caller may keep it.
func (it *DBIter) Key() []byte { return it.key }

// Value is the current value, or nil. The caller may keep it.
func (it *DBIter) Value() []byte { return it.value }

// Err is the error that stopped the iterator, if one did.
func (it *DBIter) Err() error { return it.err }

// All is for a range loop over every key and value, from the first.
func (it *DBIter) All() iter.Seq2[[]byte, []byte] {
	return it.From(nil)
}

// From is for a range loop that starts at the first key at or after start. To
// read page by page, start at the first key that did not fit on the previous page.
func (it *DBIter) From(start []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		for it.Seek(start); it.Valid(); it.Next() {
			if !yield(it.key, it.value) {
				return
			}
		}
	}
}

// Close releases the memtables and tables, and returns Err. The iterator is then at no
// key, and any move fails with ErrClosed. Close may be called twice.
func (it *DBIter) Close() error {
	it.release(ErrClosed)
	it.key = nil
	it.value = nil
	return it.err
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
	if it.tracker != nil {
		it.tracker.finish()
	}
	// Clearing all other fields lets the garbage collector free the memtables.
	*it = DBIter{key: it.key, value: it.value, err: it.err, closeReason: reason}
}
