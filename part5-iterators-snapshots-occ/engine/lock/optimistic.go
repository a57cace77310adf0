package lock

// failOptimisticIfBlocked aborts an optimistic commit's request, if an open
// transaction is in its way. An open transaction may keep its locks indefinitely, and
// an optimistic commit promises not to wait for one.
func (m *TransactionManager) failOptimisticIfBlocked(r *request) {
	if r.owner.Kind != Optimistic {
		return
	}
	blocker := m.openTransactionInTheWay(r)
	if blocker != nil {
		m.abort(r, r.conflict(ErrLockConflict, blocker))
	}
}

// openTransactionInTheWay returns an open transaction that holds up a request, or nil.
func (m *TransactionManager) openTransactionInTheWay(r *request) *Owner {
	for _, blocker := range m.allInTheWay(r.owner) {
		if blocker.isOpen() {
			return blocker
		}
	}
	// Of those ahead in the queue, allInTheWay has only the front one. An open transaction
	// in the middle is no cause of the wait now, but it will get the lock before we do.
	for _, ahead := range m.queues[r.claim.Key] {
		if ahead == r {
			break
		}
		if ahead.owner.isOpen() && ahead.claim.Mode.conflictsWith(r.claim.Mode) {
			return ahead.owner
		}
	}
	return nil
}
