// Package memtable keeps entries in order in memory, in a skip list.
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
// One goroutine at a time may add. Any number may read meanwhile, with no
// lock, because:
//
//  1. A node is never removed, and its entry never changes.
//  2. A node is complete before one atomic store links it into a level.
package memtable

import (
	"bytes"
	"math/rand/v2"
	"sync/atomic"

	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/slab"
)

const (
	maxHeight = 12 // enough for 4^12, or 16 million, entries
	branching = 4
	nodeSize  = 96 // about what a node and its links take, besides key and value
)

type node struct {
	keys.Entry
	next []atomic.Pointer[node] // one link for each level that the node is on
}

// Memtable is an insert-only skip list.
type Memtable struct {
	head *node
	size atomic.Int64

	// Only the writer uses these.
	dice   *rand.Rand
	before [maxHeight]*node // on each level, the last node up to the one last added
	nodes  slab.Slab[node]
	links  slab.Slab[atomic.Pointer[node]]
	bytes  slab.Slab[byte]
}

// New returns an empty memtable.
func New() *Memtable {
	return &Memtable{
		head: &node{next: make([]atomic.Pointer[node], maxHeight)},
		dice: rand.New(rand.NewPCG(1, 9)), // a fixed seed, so that runs repeat
	}
}

// Add inserts a copy of an entry. Its internal key must be new.
func (m *Memtable) Add(key keys.Internal, value []byte) {
	if !m.followsLast(key) {
		m.seek(key, &m.before)
	}
	n := m.newNode(key, value, m.randomHeight())
	// Bottom up: a reader that finds n on one level can drop to those below.
	for level := range n.next {
		n.next[level].Store(m.before[level].next[level].Load())
		m.before[level].next[level].Store(n)
		m.before[level] = n
	}
	m.size.Add(int64(nodeSize + len(key.User) + len(value)))
}

// Size is the memory that the entries take, in bytes.
func (m *Memtable) Size() int64 { return m.size.Load() }

// Get returns the version of a key that was the newest at the given moment.
// It may be a tombstone. The caller must not change its bytes.
func (m *Memtable) Get(user []byte, moment keys.Seq) (_ keys.Entry, found bool) {
	n := m.seek(keys.At(user, moment), nil)
	if n == nil || !bytes.Equal(n.Key.User, user) {
		return keys.Entry{}, false
	}
	return n.Entry, true
}

// seek returns the first node at or after key, or nil. If before is not nil,
// it receives the last node before key on each level.
func (m *Memtable) seek(key keys.Internal, before *[maxHeight]*node) (next *node) {
	at := m.head
	for level := maxHeight - 1; level >= 0; level-- {
		next = at.next[level].Load()
		for next != nil && keys.Compare(next.Key, key) < 0 {
			at = next
			next = next.next[level].Load()
		}
		if before != nil {
			before[level] = at
		}
	}
	// Not at.next[0] again: a smaller key may have been linked in since.
	return next
}

// followsLast reports whether key belongs right after the node last added.
// Keys often come in order, and then there is no need to search.
func (m *Memtable) followsLast(key keys.Internal) bool {
	last := m.before[0]
	if last == nil || keys.Compare(last.Key, key) > 0 {
		return false
	}
	next := last.next[0].Load()
	return next == nil || keys.Compare(key, next.Key) < 0
}

func (m *Memtable) newNode(key keys.Internal, value []byte, height int) *node {
	data := m.bytes.Take(len(key.User) + len(value))
	split := copy(data, key.User)
	copy(data[split:], value)
	key.User = data[:split:split]
	value = data[split:]
	n := &m.nodes.Take(1)[0]
	n.Entry = keys.Entry{Key: key, Value: value}
	n.next = m.links.Take(height)
	return n
}

func (m *Memtable) randomHeight() int {
	height := 1
	for height < maxHeight && m.dice.IntN(branching) == 0 {
		height++
	}
	return height
}
