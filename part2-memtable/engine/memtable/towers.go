package memtable

import (
	"iter"

	"example.com/terrace/part2-memtable/engine/keys"
)

// Towers yields each entry in order, with its height: the number of levels that it
// is on. In a drawing of a skip list, each node looks like a tower of that height.
// Entries that are added meanwhile may or may not appear.
func (m *Memtable) Towers() iter.Seq2[keys.Entry, int] {
	return func(yield func(keys.Entry, int) bool) {
		for n := m.head.next[0].Load(); n != nil; n = n.next[0].Load() {
			height := len(n.next)
			if !yield(n.Entry, height) {
				return
			}
		}
	}
}
