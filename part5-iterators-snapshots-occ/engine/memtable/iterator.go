package memtable

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// Iterator walks along level 0. It needs no lock, and cannot fail.
type Iterator struct {
	list *Memtable
	at   *node
}

// NewIterator returns an iterator that is not yet at an entry.
func (m *Memtable) NewIterator() *Iterator { return &Iterator{list: m} }

// First moves to the first entry.
func (it *Iterator) First() { it.at = it.list.head.next[0].Load() }

// Seek moves to the first entry at or after target.
func (it *Iterator) Seek(target keys.Internal) { it.at = it.list.seek(target, nil) }

// Next moves to the next entry.
func (it *Iterator) Next() {
	if it.Valid() {
		it.at = it.at.next[0].Load()
	}
}

// Valid reports whether the iterator is at an entry.
func (it *Iterator) Valid() bool { return it.at != nil }

// Key is the entry's key.
func (it *Iterator) Key() keys.Internal { return it.at.Key }

// Value is the entry's value.
func (it *Iterator) Value() []byte { return it.at.Value }

// Err is always nil.
func (it *Iterator) Err() error { return nil }
