// Package lock is the lock manager for two-phase locking (2PL). It decides who may
// touch which key.
//
// A key has many readers or one writer, and never both:
//
//	held \ wanted   shared     exclusive
//	shared          grant      conflict, unless the only reader is asking
//	exclusive       conflict   conflict
//
// An owner takes locks one after another, and releases them all at once. These are
// the two phases. Just before the release, the owner has a lock on every key that it has
// used, and nobody else has changed any of those keys meanwhile. So the result is the
// same as if the owner had done all its work in that one instant.
//
// No lock may be released sooner. Say two doctors are on call. Each reads that the
// other is there, releases that lock, and signs off. Now nobody is on call. This is
// known as write skew.
//
// Read the files in this order:
//
//	claim.go, owner.go   what a lock is, and who asks for one
//	table.go             who holds which key
//	queue.go, wait.go    who waits for which key
//	waits_for.go         who waits for whom
//	timeout.go           giving up on somebody who never finishes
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
