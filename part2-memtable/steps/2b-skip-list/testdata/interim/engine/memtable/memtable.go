// Package memtable keeps entries in order in memory, in a skip list (Pugh, 1990).
//
// A skip list is a sorted linked list with express lanes. Every node is on
// level 0, and a quarter of the nodes of each level are also on the next. A
// search runs along the top and drops a level whenever it would overshoot,
// which takes O(log n) steps:
//
//	2  head ─────────────► c@3 ─────────────► nil
//	1  head ────► b@1 ───► c@3 ─────────────► nil
//	0  head ► a@4 ► b@1 ─► c@3 ► c@2 ► d@5 ─► nil
//
// In this step, nobody may read during an Add.
package memtable

import "example.com/terrace/part2-memtable/engine/keys"

// Add inserts a copy of an entry. Its internal key must be new.
func (m *Memtable) Add(key keys.Internal, value []byte) {
	_, before := m.seek(key)
	height := m.randomHeight()
	added := newNode(key, value, height)

	for level := height - 1; level >= 0; level-- {
		after := before[level].next[level].Load()
		before[level].next[level].Store(added)
		added.next[level].Store(after)
	}
}

// seek returns the first node at or after key, or nil if there is none. It also
// returns, for each level, the last node before key, which may be the head.
func (m *Memtable) seek(key keys.Internal) (next *node, before [maxHeight]*node) {
	current := m.head
	for level := maxHeight - 1; level >= 0; level-- {
		ahead := current.next[level].Load()
		for ahead != nil && keys.Compare(ahead.Key, key) < 0 {
			current = ahead
			ahead = current.next[level].Load()
		}
		before[level] = current
	}
	return current.next[0].Load(), before
}
