package table

import "example.com/terrace/part3-sstable-compaction/engine/keys"

// blockToKeyRatio is how many times longer than its key in the index a full
// block is, at least. Indexes stay in memory, so they have to be small.
const blockToKeyRatio = 16

// separator returns a short key that is at or after last, and before next.
//
// The index has only to send a search to the right block, so it needs no real
// keys. Between "carrot cake" and "cucumber salad", "cu" will do.
func separator(last, next keys.Internal) keys.Internal {
	shorter := min(len(last.User), len(next.User))
	shared := 0
	for shared < shorter && last.User[shared] == next.User[shared] {
		shared++
	}
	length := shared + 1 // up to the first byte that differs
	if length >= shorter {
		return last // nothing would be saved
	}
	return keys.At(next.User[:length], keys.Latest)
}
