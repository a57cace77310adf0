package lock

import (
	"maps"
	"slices"
)

// Each key that somebody waits for has a wait queue: first come, first served.
//
//	"balance"   held by T1 and T2, shared   queue: T3 exclusive, T4 shared, T5 shared
//
// T4 could share the lock with T1 and T2. It waits all the same. Otherwise a stream
// of readers could keep T3 out for ever.

// A request is a claim that has to wait.
type request struct {
	owner        *Owner
	claim        Claim
	firstBlocker *Owner // who was in its way when it began to wait

	ticket   uint64 // its place in the order of arrival; see range_order.go
	watching *Owner // the owner for whose release it is waiting; see range_watch.go

	over chan struct{} // closed when the wait is over
	err  error         // nil if the wait ended with the lock, and otherwise the reason
}

func (r *request) isWaiting() bool { return r.owner.request == r }

// goesFirst reports whether the owner's claim belongs at the front of the key's queue.
//
// An upgrade from shared to exclusive always does. Everybody in the queue is waiting
// for the lock that this owner has already, so behind them it would deadlock.
func (m *TransactionManager) goesFirst(owner *Owner, claim Claim) bool {
	if claim.isRange() {
		return true // A range is in no key's queue, so nobody is ahead of it there.
	}
	// The place is normally the end of the queue. range_order.go has the exception.
	nobodyIsAhead := m.placeInQueue(owner, claim.Key) == 0
	return nobodyIsAhead || m.holds(owner, claim.Key)
}

// enqueue makes an owner wait for a claim.
func (m *TransactionManager) enqueue(owner *Owner, claim Claim) *request {
	r := &request{owner: owner, claim: claim, over: make(chan struct{})}
	owner.request = r
	m.arrivals.add(r)

	queue := m.queues[claim.Key]
	switch {
	case claim.isRange():
		// A range is in no key's queue. It watches whoever is in its way; see range_watch.go.
		m.watchBlocker(r)
	case m.goesFirst(owner, claim):
		// r will be at the front. If a range is in its way, it watches that range's owner.
		m.queues[claim.Key] = slices.Insert(queue, 0, r)
		m.watchBlocker(r)
	default:
		// This request starts to watch only once it has reached the front.
		place := m.placeInQueue(owner, claim.Key)
		m.queues[claim.Key] = slices.Insert(queue, place, r)
	}

	// There is always a blocker, or the claim would have been granted.
	r.firstBlocker = m.blockers(r)[0]
	return r
}

// serveQueue grants requests from the front of a key's queue, until it meets one that
// has to go on waiting. A lock passes straight to the next in line, so no newcomer
// can snatch it.
func (m *TransactionManager) serveQueue(key string) {
	for len(m.queues[key]) > 0 {
		front := m.queues[key][0]
		granted := m.tryAcquire(front.owner, front.claim)
		if !granted {
			m.keepWaiting(front)
			return
		}
		m.endWait(front, nil)
	}
}

// abort ends a wait with an error. The owner keeps its other locks until it
// wakes up and releases them.
func (m *TransactionManager) abort(r *request, err error) {
	m.endWait(r, err)

	// This request may have been all that was holding up those behind it.
	m.serveQueue(r.claim.Key)
	m.serveWatchers(r.owner)
}

// endWait takes a request out of its queue, and wakes its owner.
func (m *TransactionManager) endWait(r *request, err error) {
	key := r.claim.Key
	m.queues[key] = without(m.queues[key], r)
	if len(m.queues[key]) == 0 {
		delete(m.queues, key)
	}
	m.arrivals.remove(r)
	r.stopWatching()

	r.owner.request = nil
	r.err = err
	close(r.over)
}

// allRequests lists all that are waiting, by key and then in queue order.
// The requests for ranges come last.
func (m *TransactionManager) allRequests() []*request {
	var all []*request
	for _, key := range slices.Sorted(maps.Keys(m.queues)) {
		all = append(all, m.queues[key]...)
	}
	for _, r := range m.arrivals.requests {
		if r.claim.isRange() {
			all = append(all, r)
		}
	}
	return all
}
