package memtable

import (
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// Hop is one look at the next node on a level.
type Hop struct {
	Level int
	Next  *keys.Internal // that node's key, or nil if the level has no further node
	Taken bool           // whether the search moved to that node
}

// Path lists the hops of a search for key. It works them out from the nodes at which
// seek has dropped a level. It leaves out the levels that have no node.
func (m *Memtable) Path(key keys.Internal) []Hop {
	found, before := m.seek(key)

	var hops []Hop
	current := m.head
	for level, last := range slices.Backward(before[:]) {
		for current != last {
			current = current.next[level].Load()
			hops = append(hops, Hop{Level: level, Next: &current.Key, Taken: true})
		}

		isUsed := m.head.next[level].Load() != nil
		if isUsed && level > 0 {
			hops = append(hops, lookAt(last.next[level].Load(), level))
		}
	}
	return append(hops, lookAt(found, 0))
}

// lookAt returns the hop of a search that sees n, which may be nil, and does not move to it.
func lookAt(n *node, level int) Hop {
	if n == nil {
		return Hop{Level: level}
	}
	return Hop{Level: level, Next: &n.Key}
}
