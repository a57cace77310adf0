// Package iterator walks over entries in the order of their internal keys, and
// combines such walks.
//
// Memtables, blocks and tables all have this one interface. So the same loop can
// flush a memtable and compact tables.
package iterator

import "example.com/terrace/part4-transactions-2pl/engine/keys"

// Iterator is a position among sorted entries. A new Iterator is not at any entry.
//
//	for it.First(); it.Valid(); it.Next() {
//		use(it.Key(), it.Value())
//	}
//	return it.Err()
type Iterator interface {
	// First moves to the first entry.
	First()
	// Next moves to the next entry. It does nothing unless the iterator is at an entry.
	Next()
	// Valid reports whether the iterator is at an entry.
	Valid() bool

	// Key returns the entry's key. The caller must not change its bytes, and
	// they last only until the iterator moves.
	Key() keys.Internal
	// Value returns the entry's value, on the same terms. A large value has to be
	// read from the disk first. If that fails, Value returns nil and Err says why.
	Value() []byte

	// Err returns nil unless the iterator has failed. From then on no move finds an
	// entry, just as at the end. So check Err after a loop.
	Err() error
}
