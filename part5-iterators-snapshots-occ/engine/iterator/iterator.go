// Package iterator walks over entries in internal-key order, and combines
// such walks. Memtables, blocks and tables all look alike from here, so one
// loop can flush the first and compact the last.
package iterator

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// Iterator is a position among sorted entries. It starts at none.
//
//	for it.First(); it.Valid(); it.Next() {
//		use(it.Key(), it.Value())
//	}
//	return it.Err()
type Iterator interface {
	// First moves to the first entry.
	First()
	// Seek moves to the first entry at or after target.
	Seek(target keys.Internal)
	// Next moves to the next entry. Past the end it does nothing.
	Next()
	// Valid reports whether the iterator is at an entry.
	Valid() bool
	// Key and Value give that entry. Their bytes must not be changed, and
	// last only until the iterator moves. A value may have to be read first.
	// If that fails it is nil, and Err says why.
	Key() keys.Internal
	Value() []byte
	// Err tells a failure from the end. After one, no move finds an entry.
	Err() error
}
