package iterator

import "example.com/terrace/part3-sstable-compaction/engine/keys"

// Merge walks over all its children as if they were one. At each step it compares
// the children's keys, and takes the smallest:
//
//	child 0   a@9        c@7
//	child 1        b@4        c@2
//	merged    a@9  b@4   c@7  c@2
func Merge(children ...Iterator) Iterator {
	return &mergingIter{children: children}
}

type mergingIter struct {
	children []Iterator
	smallest Iterator // nil unless the merge is at an entry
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

// findSmallest sets m.smallest to the child with the smallest key. It sets it to nil if
// all the children are at their ends, or if any has failed.
func (m *mergingIter) findSmallest() {
	m.smallest = nil
	for _, child := range m.children {
		// If a child has failed, the whole merge stops. Going on without that child
		// would uncover older versions of its keys.
		if err := child.Err(); err != nil {
			m.smallest = nil
			m.err = err
			return
		}
		if !child.Valid() {
			continue
		}
		if m.smallest == nil || keys.Compare(child.Key(), m.smallest.Key()) < 0 {
			m.smallest = child
		}
	}
}

func (m *mergingIter) Valid() bool        { return m.smallest != nil }
func (m *mergingIter) Key() keys.Internal { return m.smallest.Key() }
func (m *mergingIter) Value() []byte      { return m.smallest.Value() }

func (m *mergingIter) Err() error {
	if m.Valid() {
		return m.smallest.Err() // The child may have failed to read a large value.
	}
	return m.err
}
