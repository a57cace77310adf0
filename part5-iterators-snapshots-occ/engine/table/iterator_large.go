package table

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// errNoLargeEntry is for a block that the index marks as large, and that has no entry.
var errNoLargeEntry = fmt.Errorf("%w: the block of a large entry is empty", corrupt.Err)

// A largeEntryIterator walks over the block of one large entry. It has the key from
// the index, and reads the block only when it is asked for the value.
type largeEntryIterator struct {
	key       keys.Internal
	readBlock func() ([]byte, error)

	valid bool
	value []byte // nil until the block has been read
	err   error
}

func (it *largeEntryIterator) First()             { it.valid = true }
func (it *largeEntryIterator) Next()              { it.valid = false }
func (it *largeEntryIterator) Valid() bool        { return it.valid }
func (it *largeEntryIterator) Key() keys.Internal { return it.key }
func (it *largeEntryIterator) Err() error         { return it.err }

// Seek moves to the entry if that is at or after target, and otherwise past the end. It reads nothing.
func (it *largeEntryIterator) Seek(target keys.Internal) {
	it.valid = keys.Compare(it.key, target) >= 0
}

func (it *largeEntryIterator) Value() []byte {
	if it.value == nil && it.err == nil {
		it.value, it.err = it.readValue()
	}
	return it.value
}

// readValue reads the block, and returns the value of its only entry.
func (it *largeEntryIterator) readValue() ([]byte, error) {
	data, err := it.readBlock()
	if err != nil {
		return nil, err
	}
	entries := block.NewIterator(data)
	entries.First()
	if err := entries.Err(); err != nil {
		return nil, err
	}
	if !entries.Valid() {
		return nil, errNoLargeEntry
	}
	return entries.Value(), nil
}
