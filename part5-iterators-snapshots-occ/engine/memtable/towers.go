package memtable

import (
	"iter"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Towers yields each entry in order, with the number of levels it is on.
// Entries that are added meanwhile may or may not appear.
func (m *Memtable) Towers() iter.Seq2[keys.Entry, int] {
	return func(yield func(keys.Entry, int) bool) {
		n := m.head.next[0].Load()
		for n != nil && yield(n.Entry, len(n.next)) {
			n = n.next[0].Load()
		}
	}
}
