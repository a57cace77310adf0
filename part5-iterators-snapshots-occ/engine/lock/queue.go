package lock

import (
	"iter"
	"slices"
)

// A request is an owner's place in the queue.
type request struct {
	owner  *Owner
	claims []Claim
	stuck  Claim    // the one that it is waiting for
	places claimSet // those for which later requests have to queue behind it

	suspect bool   // it may have closed a cycle
	blocker *Owner // who was in its way when it joined the queue

	over chan struct{} // closed when it has left the queue
	err  error         // why, if it did not get its locks
}

// newRequest keeps a place only for the claim that it is stuck on, so that a
// batch which waits for one key does not close off all its others.
func newRequest(o *Owner, claims []Claim, stuck Claim) *request {
	return &request{owner: o, claims: slices.Clone(claims), stuck: stuck, places: newClaimSet(stuck), suspect: true, over: make(chan struct{})}
}

// ahead is the part of the queue before r.
func (m *TransactionManager) ahead(r *request) []*request {
	return m.queue[:slices.Index(m.queue, r)]
}

// goesBefore reports whether o, to get c, has to queue behind an earlier
// request. Not if that one is waiting for a lock of o's: a transaction would
// deadlock with a waiting scan merely by writing a second key in its range.
func (m *TransactionManager) goesBefore(earlier *request, o *Owner, c Claim) bool {
	return earlier.places.conflicts(c) && !slices.Contains(m.holders(earlier.stuck), o)
}

// blockers yields those whom r is waiting for: holders, and then requests ahead.
func (m *TransactionManager) blockers(r *request) iter.Seq[*Owner] {
	return func(yield func(*Owner) bool) {
		for _, holder := range m.holders(r.stuck) {
			if holder != r.owner && !yield(holder) {
				return
			}
		}
		for _, earlier := range m.ahead(r) {
			if m.goesBefore(earlier, r.owner, r.stuck) && !yield(earlier.owner) {
				return
			}
		}
	}
}

func (m *TransactionManager) firstBlocker(r *request) *Owner {
	for o := range m.blockers(r) {
		return o
	}
	return nil
}

// openAtEnd follows the waiting from o on, and returns the open transaction that
// it comes down to, if it does.
func (m *TransactionManager) openAtEnd(o *Owner) *Owner {
	for o != nil && !o.isOpen() {
		if o.waiting == nil {
			return nil
		}
		o = m.firstBlocker(o.waiting)
	}
	return o
}

// settle runs after each change, and ends every wait that can or must end.
// Locks pass straight to the next in line, so no newcomer can snatch them.
func (m *TransactionManager) settle() {
	for slices.ContainsFunc(m.queue, m.advance) {
		continue // the queue has changed: start again from its head
	}
}

// advance moves one request on if it can, and reports whether it did.
func (m *TransactionManager) advance(r *request) bool {
	blocker := m.firstBlocker(r)
	switch {
	case blocker == nil:
		if stuck, ok := m.tryAcquire(r.owner, r.claims, m.ahead(r)); ok {
			m.end(r, nil)
		} else {
			// Its turn came, and another of its keys was taken. That could go
			// on for ever, so from now on it keeps a place for all of them.
			r.stuck, r.places, r.suspect = stuck, newClaimSet(r.claims...), true
		}
		return true
	case r.owner.Kind == Impatient:
		m.end(r, r.conflict(ErrLockConflict, blocker))
		return true
	case r.owner.Kind == Optimistic && m.openAtEnd(blocker) != nil:
		m.end(r, r.conflict(ErrLockConflict, m.openAtEnd(blocker)))
		return true
	case r.suspect:
		r.suspect = m.breakDeadlock(r) // it may be on a second cycle too
		return r.suspect
	default:
		return false
	}
}

// end takes r out of the queue and wakes its owner. With an error, the owner
// loses all its locks.
func (m *TransactionManager) end(r *request, err error) {
	i := len(m.ahead(r))
	m.queue = slices.Delete(m.queue, i, i+1)
	if err != nil {
		m.release(r.owner)
	}
	r.owner.waiting, r.err = nil, err
	close(r.over)
}
