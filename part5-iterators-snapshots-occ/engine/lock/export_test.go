package lock

// A few promises are about how much work the manager does, which its callers cannot
// see. The functions here exist only to show that to the tests.

// RegisteredKeys returns the keys that a release of o's locks will visit.
func (o *Owner) RegisteredKeys() []string {
	return o.lockAcquiredKeys
}

// LockTableSize returns the number of entries in the lock table.
func (m *TransactionManager) LockTableSize() int {
	return len(m.keyVsLocksAcquiredMap)
}

// SearchForDeadlock looks for a cycle through an owner, and counts the owners that it visits.
func (m *TransactionManager) SearchForDeadlock(owner *Owner) (found bool, visited int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	seen := map[*Owner]bool{}
	cycle := m.findPath(owner, owner, seen)
	return cycle != nil, len(seen)
}
