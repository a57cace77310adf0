package memtable

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// Before returns the greatest user key below bound, or nil if there is none.
func (m *Memtable) Before(bound []byte) []byte {
	_, before := m.seek(keys.At(bound, keys.Latest))
	previous := before[0]
	if previous == m.head {
		return nil
	}
	return previous.Key.User
}
