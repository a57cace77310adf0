package memtable

import "example.com/terrace/part3-sstable-compaction/engine/keys"

// Iterator walks along level 0 of the skip list. It needs no lock, and cannot fail.
type Iterator struct {
	list    *Memtable
	current *node
}

// NewIterator returns an iterator that is not yet at an entry.
func (m *Memtable) NewIterator() *Iterator {
	return &Iterator{list: m}
}

// First moves to the first entry.
func (it *Iterator) First() {
	it.current = it.list.head.next[0].Load()
}

// Next moves to the next entry.
func (it *Iterator) Next() {
	if it.Valid() {
		it.current = it.current.next[0].Load()
	}
}

// Valid reports whether the iterator is at an entry.
func (it *Iterator) Valid() bool { return it.current != nil }

// Key is the entry's key.
func (it *Iterator) Key() keys.Internal { return it.current.Key }

// Value is the entry's value.
func (it *Iterator) Value() []byte { return it.current.Value }

// Err is always nil.
func (it *Iterator) Err() error { return nil }
