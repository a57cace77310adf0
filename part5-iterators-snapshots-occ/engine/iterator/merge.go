package iterator

import (
	"container/heap"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Merge walks over all its children as if they were one. List the newest first.
//
// A step moves only one child, so the order among the others still holds. A
// heap remembers it, and finds the next smallest of K keys in O(log K)
// comparisons.
func Merge(compare func(a, b keys.Internal) int, children ...Iterator) Iterator {
	return &mergingIter{children: children, heap: iterHeap{compare: compare}}
}

type mergingIter struct {
	children []Iterator
	heap     iterHeap // the children that are at an entry; the smallest is on top
	err      error
}

func (m *mergingIter) First() { m.restart(Iterator.First) }

func (m *mergingIter) Seek(target keys.Internal) {
	m.restart(func(child Iterator) { child.Seek(target) })
}

func (m *mergingIter) restart(move func(Iterator)) {
	m.heap.items = m.heap.items[:0]
	for age, child := range m.children {
		move(child)
		if child.Valid() {
			m.heap.items = append(m.heap.items, heapItem{child, child.Key(), age})
		} else if m.stopIfFailed(child) {
			return
		}
	}
	heap.Init(&m.heap)
}

func (m *mergingIter) Next() {
	if !m.Valid() {
		return
	}
	top := &m.heap.items[0]
	top.child.Next()
	if top.child.Valid() {
		top.key = top.child.Key()
		heap.Fix(&m.heap, 0)
	} else if !m.stopIfFailed(top.child) {
		heap.Pop(&m.heap)
	}
}

// stopIfFailed ends the merge if a child has failed. To go on without it
// would uncover older versions of its keys.
func (m *mergingIter) stopIfFailed(child Iterator) bool {
	if child.Err() != nil {
		m.err = child.Err()
	}
	return m.err != nil
}

func (m *mergingIter) Valid() bool        { return m.err == nil && len(m.heap.items) > 0 }
func (m *mergingIter) Key() keys.Internal { return m.heap.items[0].key }
func (m *mergingIter) Value() []byte      { return m.heap.items[0].child.Value() }

func (m *mergingIter) Err() error {
	if m.Valid() {
		return m.heap.items[0].child.Err() // it may have failed to read its value
	}
	return m.err
}

type heapItem struct {
	child Iterator
	key   keys.Internal
	age   int
}

// iterHeap implements heap.Interface.
type iterHeap struct {
	items   []heapItem
	compare func(a, b keys.Internal) int
}

func (h *iterHeap) Less(i, j int) bool {
	a := &h.items[i]
	b := &h.items[j]
	order := h.compare(a.key, b.key)
	return order < 0 || order == 0 && a.age < b.age // a tie goes to the newer source
}

func (h *iterHeap) Len() int      { return len(h.items) }
func (h *iterHeap) Swap(i, j int) { h.items[i], h.items[j] = h.items[j], h.items[i] }
func (h *iterHeap) Push(item any) { h.items = append(h.items, item.(heapItem)) }

func (h *iterHeap) Pop() any {
	last := &h.items[len(h.items)-1]
	h.items = h.items[:len(h.items)-1]
	return last
}
