package table

import (
	"bytes"

	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

// A block is read whole. If a value of 64 MiB shared a block, each read of a
// neighbouring key would cost 64 MiB. So a large entry has a block to itself, and
// its exact key is in the index. Only those who want its value read that block.
const largeValueSize = 16 << 10

// IsLarge reports whether an entry is a large one: its value has largeValueSize bytes
// or more, and is at least blockToKeyRatio times as long as its user key.
func IsLarge(key keys.Internal, value []byte) bool {
	if len(value) < largeValueSize {
		return false
	}
	// A large entry puts its whole key in the index. To keep the index small, we do that
	// only if the value is also much longer than the key.
	return len(value) >= blockToKeyRatio*len(key.User)
}

// isLargeEntryOfOtherKey reports whether the block holds only a large entry, and
// that entry is not a version of the given user key.
func (e indexEntry) isLargeEntryOfOtherKey(user []byte) bool {
	return e.large && !bytes.Equal(e.limit.User, user)
}
