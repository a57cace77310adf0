package memtable

import (
	"iter"
	"slices"

	"example.com/terrace/part2-memtable/engine/keys"
)

// Towers yields each entry in order, with the height that INSPECT draws for it. In a
// slice, that is always 1.
func (m *Memtable) Towers() iter.Seq2[keys.Entry, int] {
	nodes := slices.Clone(m.nodes)
	return func(yield func(keys.Entry, int) bool) {
		for _, n := range nodes {
			if !yield(n.Entry, 1) {
				return
			}
		}
	}
}
