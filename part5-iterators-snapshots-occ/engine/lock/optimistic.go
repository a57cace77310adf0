package lock

// failIfBehindOpenTransaction ends an optimistic commit's wait at once, if it
// could last as long as somebody's user likes.
func (m *TransactionManager) failIfBehindOpenTransaction(r *request) {
	if r.owner.Kind != Optimistic {
		return
	}
	open := m.openTransactionBefore(r)
	if open != nil {
		m.abort(r, r.conflict(ErrLockConflict, open))
	}
}

func (m *TransactionManager) openTransactionBefore(r *request) *Owner {
	for o := range m.allInTheWay(r.owner) {
		if o.isOpen() {
			return o
		}
	}
	// The waits-for graph leaves out the middle of a queue.
	for _, ahead := range m.queues[r.claim.Key] {
		if ahead == r {
			break
		}
		if ahead.owner.isOpen() && ahead.claim.Mode.conflicts(r.claim.Mode) {
			return ahead.owner
		}
	}
	return nil
}
