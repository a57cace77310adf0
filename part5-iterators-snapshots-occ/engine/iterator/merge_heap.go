package iterator

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// An iterHeap is a min-heap of a merge's children, ordered by their current keys.
//
// A step of the merge moves only one child, so the order among the others still
// holds. The heap remembers that order. With K children, it finds the next smallest
// key in O(log K) comparisons, where a look at every child would take K.
type iterHeap struct {
	items   []heapItem
	compare func(a, b keys.Internal) int
}

type heapItem struct {
	child Iterator
	age   int // the child's place in the merge's list, where 0 is the newest
}

// smallest returns the child with the smallest key. The heap must not be empty.
func (h *iterHeap) smallest() Iterator {
	return h.items[0].child
}

// The methods below are the ones that package container/heap asks for.

// Less reports whether item i belongs above item j. It calls compare once.
func (h *iterHeap) Less(i, j int) bool {
	a := h.items[i]
	b := h.items[j]
	order := h.compare(a.child.Key(), b.child.Key())
	if order == 0 {
		return a.age < b.age // A tie goes to the newer child.
	}
	return order < 0
}

func (h *iterHeap) Len() int {
	return len(h.items)
}

func (h *iterHeap) Swap(i, j int) {
	h.items[i], h.items[j] = h.items[j], h.items[i]
}

func (h *iterHeap) Push(item any) {
	h.items = append(h.items, item.(heapItem))
}

func (h *iterHeap) Pop() any {
	last := len(h.items) - 1
	item := h.items[last]
	h.items = h.items[:last]
	return item
}
