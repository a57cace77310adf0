package memtable

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// Before returns the greatest user key below bound, or nil if there is none.
func (m *Memtable) Before(bound []byte) []byte {
	var before [maxHeight]*node
	m.seek(keys.At(bound, keys.Latest), &before)
	return before[0].Key.User // the head's is nil
}
