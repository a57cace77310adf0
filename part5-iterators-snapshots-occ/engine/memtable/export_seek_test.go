package memtable

// CutBottomLevel removes the head's link on level 0. A search for a late key never
// follows that link, but a walk from the first entry does. It exists only for the tests.
func (m *Memtable) CutBottomLevel() {
	m.head.next[0].Store(nil)
}
