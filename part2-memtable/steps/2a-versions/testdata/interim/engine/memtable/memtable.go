// Package memtable keeps entries in order in memory. In this step they are in a sorted
// slice, which the next step replaces by a skip list.
package memtable

import (
	"bytes"
	"slices"

	"example.com/terrace/part2-memtable/engine/keys"
)

type node struct {
	keys.Entry
}

// Memtable is a sorted slice to which entries are only ever added. Nobody may read it
// during an Add.
type Memtable struct {
	nodes []*node
}

// New returns an empty memtable.
func New() *Memtable {
	return &Memtable{}
}

// Add inserts a copy of an entry. Its internal key must be new.
func (m *Memtable) Add(key keys.Internal, value []byte) {
	_, index := m.seek(key)
	key.User = bytes.Clone(key.User)
	entry := keys.Entry{Key: key, Value: append([]byte{}, value...)}

	// This moves every later node up by one place.
	m.nodes = slices.Insert(m.nodes, index, &node{Entry: entry})
}

// seek returns the first node at or after key, or nil if there is none. Its second
// result is only for Add: it says where a node with that key belongs.
func (m *Memtable) seek(key keys.Internal) (next *node, index int) {
	index, _ = slices.BinarySearchFunc(m.nodes, key, func(n *node, key keys.Internal) int {
		return keys.Compare(n.Key, key)
	})
	if index == len(m.nodes) {
		return nil, index
	}
	return m.nodes[index], index
}
