package engine

import (
	"bytes"
	"iter"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/slab"
)

// DBIter walks over keys in order. Underneath is the merged stream of every
// version of every key; DBIter picks from it what was there at one moment.
// It is for one goroutine at a time.
//
// An iterator that fails stops as if at the end, so check Err or Close after a loop.
type DBIter struct {
	db           *DB
	view         view
	entries      iterator.Iterator // nil once closed
	lower, upper []byte
	ownUpTo      keys.Seq // the last of its transaction's writes that it shows

	key, value []byte // key is nil unless it is at an entry
	settled    []byte // the last key whose visible version has been met
	skipper    skipper
	copies     slab.Slab[byte]
	err        error
	closedBy   error // what a use after closing gives

	onDecision func(Decision) // see Explain
	trail      *trail         // what an optimistic transaction has read through it
}

// First moves to the first key.
func (it *DBIter) First() { it.Seek(nil) }

// Seek moves to the first key at or after key.
func (it *DBIter) Seek(key []byte) {
	if !it.usable() {
		return
	}
	if bytes.Compare(key, it.lower) < 0 {
		key = it.lower
	}
	it.trail.start(key)
	it.settled = it.settled[:0]
	it.entries.Seek(keys.At(key, keys.Latest))
	it.findNext()
}

// Next moves to the next key. Past the end it does nothing.
func (it *DBIter) Next() {
	wasValid := it.Valid()
	if it.usable() && wasValid {
		it.entries.Next()
		it.findNext()
	}
}

// findNext moves on to the first entry that the reader should see.
func (it *DBIter) findNext() {
	it.key = nil
	it.value = nil
	for it.entries.Valid() {
		key := it.entries.Key()
		if it.upper != nil && bytes.Compare(key.User, it.upper) >= 0 {
			break
		}
		verdict := it.judge(key)
		if it.onDecision != nil {
			it.onDecision(Decision{keys.Entry{Key: key, Value: it.entries.Value()}, key.Seq() > firstOwnSeq, verdict})
		}
		if verdict == Emitted {
			it.emit(key.User)
			return
		}
		it.skip(key, verdict)
	}
	it.err = it.db.readError(it.entries.Err())
	it.trail.end(it.upper)
}

// emit makes the current entry the reader's.
func (it *DBIter) emit(key []byte) {
	value := it.entries.Value()
	if value == nil && it.entries.Err() != nil {
		it.err = it.db.readError(it.entries.Err())
		return
	}
	// The stream reuses its memory, and shares some with other readers.
	it.key = it.clone(key)
	it.value = it.clone(value)
	it.trail.reach(it.key)
}

func (it *DBIter) clone(data []byte) []byte { return append(it.copies.Take(len(data))[:0], data...) }

// judge decides on one entry. A key's versions come newest first, so the first
// that is not too new settles the key.
func (it *DBIter) judge(key keys.Internal) Verdict {
	own := firstOwnSeq < key.Seq() && key.Seq() <= it.ownUpTo
	switch {
	case key.Seq() > it.view.moment && !own:
		return TooNew
	case bytes.Equal(key.User, it.settled):
		return Shadowed
	}
	it.settled = append(it.settled[:0], key.User...)
	if key.IsTombstone() {
		return Deleted
	}
	return Emitted
}

// Valid reports whether the iterator is at a key.
func (it *DBIter) Valid() bool { return it.key != nil }

// Key is the current key, or nil. The caller may keep it.
func (it *DBIter) Key() []byte { return it.key }

// Value is the current value, or nil. The caller may keep it.
func (it *DBIter) Value() []byte { return it.value }

// Err is the error that stopped the iterator, if one did.
func (it *DBIter) Err() error { return it.err }

// All yields every key and value, from the first.
func (it *DBIter) All() iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		it.First()
		for it.Valid() && yield(it.key, it.value) {
			it.Next()
		}
	}
}

// Close lets go of the memtables and tables, and returns Err. It may be called twice.
func (it *DBIter) Close() error {
	it.close(ErrClosed)
	it.key = nil
	it.value = nil
	return it.err
}

// close leaves the current key in place, so that a loop learns of the reason
// from its next move and does not take it for the end.
func (it *DBIter) close(reason error) {
	if it.entries != nil {
		it.db.releaseIterator(it)
		it.trail.finish()
		*it = DBIter{key: it.key, value: it.value, err: it.err, closedBy: reason}
	}
}

// usable reports whether the iterator can move, and if not, stops it.
func (it *DBIter) usable() bool {
	switch {
	case it.err != nil:
	case it.entries == nil:
		it.err = it.closedBy
	case it.db.closed.Load():
		it.err = ErrClosed
	default:
		return true
	}
	it.key = nil
	it.value = nil
	return false
}
