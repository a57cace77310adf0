package table

import (
	"bytes"

	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// A block is read whole. If a 64 MiB value shared one, each read of a neighbour
// would cost 64 MiB. So a large entry has a block to itself, and its exact key
// is in the index. Only those who want its value have to read the block.
const largeValueSize = 16 << 10

// IsLarge reports whether an entry is a large one.
func IsLarge(key keys.Internal, value []byte) bool {
	return len(value) >= max(largeValueSize, blockToKeyRatio*len(key.User))
}

// isLargeEntryOfAnother reports whether the index alone shows that the block
// holds no version of a key.
func (e indexEntry) isLargeEntryOfAnother(user []byte) bool {
	return e.large && !bytes.Equal(e.limit.User, user)
}

// endsWithUnmarkedLargeEntry is for tables of format 1. There a large entry was
// not marked, but it ended its block, whose last key was in the index.
func (e indexEntry) endsWithUnmarkedLargeEntry(user []byte) bool {
	return e.length() >= largeValueSize && bytes.Equal(e.limit.User, user)
}

// A largeEntry is an iterator over the block of one large entry. It reads that
// block only when it is asked for the value.
type largeEntry struct {
	key  keys.Internal
	read func() ([]byte, error)

	valid bool
	value []byte
	err   error
}

func (e *largeEntry) First()             { e.valid = true }
func (e *largeEntry) Next()              { e.valid = false }
func (e *largeEntry) Valid() bool        { return e.valid }
func (e *largeEntry) Key() keys.Internal { return e.key }
func (e *largeEntry) Err() error         { return e.err }

func (e *largeEntry) Value() []byte {
	if e.value == nil && e.err == nil {
		e.value, e.err = e.readValue()
	}
	return e.value
}

func (e *largeEntry) readValue() ([]byte, error) {
	data, err := e.read()
	if err != nil {
		return nil, err
	}
	it := block.NewIterator(data)
	it.First()
	return it.Value(), it.Err()
}
