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
// These levels have nothing to do with the levels of tables.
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
)

const (
	branching = 4  // One node in this many is also on the next level.
	maxHeight = 12 // This is enough for 4^12, or 16 million, entries.

	// nodeOverhead is about how many bytes a node takes, besides its key and value.
	nodeOverhead = 96
)

type node struct {
	keys.Entry
	next []link // one link for each level that the node is on
}

// Memtable is a skip list to which entries are only ever added.
type Memtable struct {
	head   *node      // has no entry, and comes before all other nodes on every level
	random *rand.Rand // picks the heights; only the writer uses it
	size   atomic.Int64
}

// New returns an empty memtable.
func New() *Memtable {
	head := &node{next: make([]link, maxHeight)}

	// The seed is fixed, so that the same writes always build the same list.
	random := rand.New(rand.NewPCG(1, 9))
	return &Memtable{head: head, random: random}
}

// Add inserts a copy of an entry. Its internal key must be new. Others may read
// meanwhile, but only one goroutine at a time may add.
func (m *Memtable) Add(key keys.Internal, value []byte) {
	_, before := m.seek(key)
	height := m.randomHeight()
	added := newNode(key, value, height)

	// We link from the bottom up. A reader that finds the node on one level can
	// then drop to any level below it.
	for level := range height {
		after := before[level].next[level].Load()
		added.next[level].Store(after)
		before[level].next[level].Store(added)
	}
	m.size.Add(int64(nodeOverhead + len(key.User) + len(value)))
}

// Get returns the newest version of a key that a read at readSeq can see. That may
// be a tombstone. The caller must not change its bytes.
func (m *Memtable) Get(user []byte, readSeq keys.Seq) (entry keys.Entry, found bool) {
	n, _ := m.seek(keys.At(user, readSeq))
	if n == nil || !bytes.Equal(n.Key.User, user) {
		return keys.Entry{}, false
	}
	return n.Entry, true
}

// Size is the memory that the entries take, in bytes.
func (m *Memtable) Size() int64 { return m.size.Load() }

// seek returns the first node at or after key, or nil if there is none. It also
// returns, for each level, the last node before key, which may be the head.
// Nodes that are added meanwhile may be missed, but next never sorts before key.
func (m *Memtable) seek(key keys.Internal) (next *node, before [maxHeight]*node) {
	current := m.head
	for level := maxHeight - 1; level >= 0; level-- {
		next = current.next[level].Load()
		for next != nil && keys.Compare(next.Key, key) < 0 {
			current = next
			next = current.next[level].Load()
		}
		before[level] = current
	}
	// It would be wrong to return current.next[0].Load() here. Since we last loaded
	// that link, the writer may have added a node there that sorts before key.
	return next, before
}

// randomHeight returns a height from 1 to maxHeight. Each level after the first has a
// one-in-four chance.
func (m *Memtable) randomHeight() int {
	height := 1
	for height < maxHeight && m.random.IntN(branching) == 0 {
		height++
	}
	return height
}

// newNode returns a node with its own copies of the key and the value, because the
// caller may reuse its slices. It has a link for each of height levels, all still nil.
func newNode(key keys.Internal, value []byte, height int) *node {
	n := &node{next: make([]link, height)}
	n.Key = keys.Internal{User: bytes.Clone(key.User), Trailer: key.Trailer}
	n.Value = make([]byte, len(value))
	copy(n.Value, value)
	return n
}
