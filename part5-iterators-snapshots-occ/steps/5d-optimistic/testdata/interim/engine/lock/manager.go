package lock

// grantOrEnqueue grants a claim if it can. If the owner has to wait, it returns the
// owner's request, which is then in a wait queue. The caller does not hold m.mu.
func (m *TransactionManager) grantOrEnqueue(owner *Owner, claim Claim) (*request, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.refusals[claim.Mode]; err != nil {
		return nil, err
	}
	if m.goesFirst(owner, claim) {
		granted := m.tryAcquire(owner, claim)
		if granted {
			return nil, nil
		}
	}

	r := m.enqueue(owner, claim)
	m.failOptimisticIfBlocked(r)
	if owner.Kind == NoWait {
		// This owner never waits. We have enqueued it only to learn who is in its way.
		m.abort(r, r.conflict(ErrLockConflict, r.firstBlocker))
		return nil, r.err
	}

	// A new waiter can be part of a cycle only if it holds a lock that others may want.
	if !owner.holdsNothing() {
		m.breakDeadlocks(r)
	}

	// By now the wait may be over already, with an error or with the lock.
	if !r.isWaiting() {
		return nil, r.err
	}
	return r, nil
}
