package lock

import "context"

// Acquire gets the claimed locks for an owner, one after another. If there are
// several, pass them through InOrder first.
//
// If Acquire fails, it releases every lock that the owner had.
func (m *TransactionManager) Acquire(ctx context.Context, owner *Owner, claims ...Claim) error {
	var clock waitClock // All the claims share this clock; see timeout.go.
	for _, claim := range claims {
		err := m.acquireOne(ctx, owner, claim, &clock)
		m.Trace.answered(owner, claim, err)
		if err != nil {
			m.ReleaseAllLocks(owner)
			return err
		}
	}
	return nil
}

// grantOrEnqueue grants a claim if it can. If the owner has to wait, it returns the
// owner's request, which is then in a wait queue.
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
	if owner.Kind == NoWait {
		// This owner never waits. We have enqueued it only to learn who is in its way.
		m.abort(r, r.conflict(ErrLockConflict, r.firstBlocker))
		return nil, r.err
	}
	return r, nil
}
