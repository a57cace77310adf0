package memtable

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// KeysOnLevel follows the links of one level. It exists only for the tests.
func (m *Memtable) KeysOnLevel(level int) []keys.Internal {
	var linked []keys.Internal
	for n := m.head.next[level].Load(); n != nil; n = n.next[level].Load() {
		linked = append(linked, n.Key)
	}
	return linked
}
