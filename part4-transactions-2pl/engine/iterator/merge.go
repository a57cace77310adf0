package iterator

import "example.com/terrace/part4-transactions-2pl/engine/keys"

// Merge walks over all its children as if they were one. Each step compares
// the keys of all K children to find the smallest.
func Merge(children ...Iterator) Iterator { return &mergingIter{children: children} }

type mergingIter struct {
	children []Iterator
	smallest Iterator // nil at the end
	err      error
}

func (m *mergingIter) First() {
	for _, child := range m.children {
		child.First()
	}
	m.findSmallest()
}

func (m *mergingIter) Next() {
	if m.Valid() {
		m.smallest.Next()
		m.findSmallest()
	}
}

func (m *mergingIter) findSmallest() {
	m.smallest = nil
	for _, child := range m.children {
		switch {
		case child.Err() != nil:
			// To go on without this child would uncover older versions of its keys.
			m.smallest = nil
			m.err = child.Err()
			return
		case child.Valid() && (m.smallest == nil || keys.Compare(child.Key(), m.smallest.Key()) < 0):
			m.smallest = child
		}
	}
}

func (m *mergingIter) Valid() bool        { return m.smallest != nil }
func (m *mergingIter) Key() keys.Internal { return m.smallest.Key() }
func (m *mergingIter) Value() []byte      { return m.smallest.Value() }

func (m *mergingIter) Err() error {
	if m.Valid() {
		return m.smallest.Err() // it may have failed to read its value
	}
	return m.err
}
