package table

import (
	"bytes"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// A block is read whole. If a value of 64 MiB shared a block, each read of a
// neighbouring key would cost 64 MiB. So a large entry has a block to itself, and
// its exact key is in the index. Only those who want its value read that block.
const largeValueSize = 16 << 10

// IsLarge reports whether an entry is a large one.
func IsLarge(key keys.Internal, value []byte) bool {
	// The value will be the whole block, and the whole key will be in the index. So the
	// usual rule holds: a block must be much longer than its key in the index.
	isLongEnoughForKey := len(value) >= blockToKeyRatio*len(key.User)
	return len(value) >= largeValueSize && isLongEnoughForKey
}

// isLargeEntryOfOtherKey reports whether the block holds only a large entry, and
// that entry is not a version of the given user key.
func (e indexEntry) isLargeEntryOfOtherKey(user []byte) bool {
	return e.large && !bytes.Equal(e.limit.User, user)
}
