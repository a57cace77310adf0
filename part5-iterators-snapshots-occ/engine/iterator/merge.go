package iterator

import (
	"container/heap"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Merge walks over all its children as if they were one. At each step it takes the
// smallest of the children's keys:
//
//	child 0   a@9        c@7
//	child 1        b@4        c@2
//	merged    a@9  b@4   c@7  c@2
//
// The engine always passes keys.Compare. A demo passes a function that also counts the
// comparisons.
//
// Just after a flush, the same entry can be both in the immutable memtable and in the new table.
// The merge then returns it twice. List the children newest first, since that breaks the tie.
func Merge(compare func(a, b keys.Internal) int, children ...Iterator) Iterator {
	return &mergingIter{children: children, heap: iterHeap{compare: compare}}
}

type mergingIter struct {
	children []Iterator
	heap     iterHeap // the children that are at an entry
	err      error
}

func (m *mergingIter) First() {
	for _, child := range m.children {
		child.First()
	}
	m.rebuildHeap()
}

// Seek moves every child to target, including those that had run out.
func (m *mergingIter) Seek(target keys.Internal) {
	for _, child := range m.children {
		child.Seek(target)
	}
	m.rebuildHeap()
}

// rebuildHeap makes a new heap of the children that are at an entry. It is for when all the
// children have moved. If one of them has failed, the merge stops.
func (m *mergingIter) rebuildHeap() {
	m.heap.items = m.heap.items[:0]
	for age, child := range m.children {
		if child.Valid() {
			m.heap.items = append(m.heap.items, heapItem{child: child, age: age})
		} else {
			m.stopIfFailed(child)
		}
	}
	heap.Init(&m.heap)
}

func (m *mergingIter) Next() {
	if !m.Valid() {
		return
	}
	child := m.heap.smallest()
	child.Next()
	if child.Valid() {
		heap.Fix(&m.heap, 0) // The child has a new key, so it sinks to its new place.
		return
	}
	m.stopIfFailed(child)
	heap.Pop(&m.heap)
}

// stopIfFailed stops the whole merge if a child has failed. Going on without that
// child would uncover older versions of its keys.
func (m *mergingIter) stopIfFailed(child Iterator) {
	if err := child.Err(); err != nil {
		m.err = err
	}
}

func (m *mergingIter) Valid() bool        { return m.err == nil && m.heap.Len() > 0 }
func (m *mergingIter) Key() keys.Internal { return m.heap.smallest().Key() }
func (m *mergingIter) Value() []byte      { return m.heap.smallest().Value() }

func (m *mergingIter) Err() error {
	if m.Valid() {
		return m.heap.smallest().Err() // The child may have failed to read a large value.
	}
	return m.err
}
