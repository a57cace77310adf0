package table

import (
	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// separator returns a short key that is at or after last, and before next.
//
// The index only has to send a search to the right block, so it needs no real
// keys. Between "carrot cake" and "cucumber salad", "cu" will do.
func separator(last, next keys.Internal) keys.Internal {
	// We cut next just after the first byte in which it differs from last.
	length := block.SharedPrefixLength(last.User, next.User) + 1

	// The cut key has to be shorter than both. If it is not, last itself is a valid separator.
	if length >= min(len(last.User), len(next.User)) {
		return last
	}
	// The cut key differs from both user keys, so any sequence number would do.
	return keys.At(next.User[:length], keys.Latest)
}
