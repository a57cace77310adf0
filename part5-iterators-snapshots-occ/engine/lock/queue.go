package lock

import (
	"maps"
	"slices"
)

// Each key that somebody waits for has a wait queue: first come, first served.
//
//	"balance"   held by T1 and T2, shared   queue: T3 exclusive, T4 shared, T5 shared
//
// T4 could share with the holders. It waits all the same, or a stream of readers
// would keep T3 out for ever. A release looks only at the front of the queues of
// its own keys, however many are waiting behind. Ranges are in range_queue.go.

// A request is an owner's place in a queue.
type request struct {
	owner        *Owner
	claim        Claim
	firstBlocker *Owner // who was in its way when it joined the queue

	ticket   uint64 // its place in the order of all requests
	watching *Owner // see range_queue.go

	over chan struct{} // closed when it has left the queue
	err  error         // why, if it did not get its lock
}

func (r *request) isWaiting() bool { return r.owner.waiting == r }

// goesFirst reports whether o would be at the front of the key's queue.
//
// An upgrade always is. All in that queue are waiting for the lock that it
// already has, so to put it behind them would be a deadlock of our own making.
func (m *TransactionManager) goesFirst(o *Owner, c Claim) bool {
	return m.placeInQueue(o, c.Key) == 0 || m.holds(o, c.Key)
}

func (m *TransactionManager) enqueue(o *Owner, c Claim) *request {
	m.lastTicket++
	r := &request{owner: o, claim: c, ticket: m.lastTicket, over: make(chan struct{})}
	o.waiting = r
	m.inArrivalOrder = append(m.inArrivalOrder, r)
	switch {
	case c.Range != nil:
		m.waitingRanges++
		m.watch(r)
	case m.goesFirst(o, c):
		m.queues[c.Key] = slices.Insert(m.queues[c.Key], 0, r)
		m.watch(r)
	default:
		m.queues[c.Key] = slices.Insert(m.queues[c.Key], m.placeInQueue(o, c.Key), r)
	}
	for blocker := range m.blockers(r) {
		r.firstBlocker = blocker
		break
	}
	return r
}

// serveQueue grants requests from the front of a key's queue, until one has to
// go on waiting. A lock passes straight to the next in line, so no newcomer can
// snatch it.
func (m *TransactionManager) serveQueue(key string) {
	for len(m.queues[key]) > 0 {
		front := m.queues[key][0]
		if !m.tryAcquire(front.owner, front.claim) {
			m.keepWaiting(front)
			return
		}
		m.dequeue(front, nil)
	}
}

// abort ends a wait with an error. The owner keeps its other locks until it
// wakes up and releases them.
func (m *TransactionManager) abort(r *request, err error) {
	m.dequeue(r, err)
	m.serveQueue(r.claim.Key) // r may have been all that held up those behind it
	m.wakeWatchers(r.owner)
}

// dequeue takes r out of its queue and wakes its owner.
func (m *TransactionManager) dequeue(r *request, err error) {
	key := r.claim.Key
	m.inArrivalOrder = without(m.inArrivalOrder, r)
	if r.claim.Range != nil {
		m.waitingRanges--
	} else {
		m.queues[key] = without(m.queues[key], r)
	}
	if len(m.queues[key]) == 0 {
		delete(m.queues, key)
	}
	r.stopWatching()
	r.owner.waiting = nil
	r.err = err
	close(r.over)
}

// requests lists all that are waiting, by key and then in queue order. The
// requests for ranges come last.
func (m *TransactionManager) requests() (all []*request) {
	for _, key := range slices.Sorted(maps.Keys(m.queues)) {
		all = append(all, m.queues[key]...)
	}
	for _, r := range m.inArrivalOrder {
		if r.claim.Range != nil {
			all = append(all, r)
		}
	}
	return all
}
