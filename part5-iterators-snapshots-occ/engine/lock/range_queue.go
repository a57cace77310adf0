package lock

import (
	"math"
	"slices"
)

// A request for a range is in no key's queue, and yet it has to be first come,
// first served. Otherwise a stream of writes could keep a scan out for ever, or a
// stream of scans a write. So each request draws a ticket, and waits for those
// with earlier tickets whose claims cross its own.
//
// No key's queue shows when such a wait is over. So the request watches one owner
// who is in its way, and is looked at again when that one lets go or gives up.

// rangeBlocker returns an owner whose lock or earlier request crosses c, or nil.
//
// It picks the one who will probably be the last to get out of the way. If all
// who wait watched the first, each release would wake them all.
func (m *TransactionManager) rangeBlocker(o *Owner, c Claim) *Owner {
	blocker := m.latestEarlierRequest(o, c)
	if blocker != nil {
		return blocker
	}
	for holder := range m.crossingHolders(o, c) {
		blocker = holder
	}
	return blocker
}

// latestEarlierRequest returns the owner of the last request that o has to let
// go first, or nil.
func (m *TransactionManager) latestEarlierRequest(o *Owner, c Claim) *Owner {
	if c.Range == nil && (c.Mode == Shared || m.waitingRanges == 0) {
		return nil // only a range crosses a key, and only an exclusive key
	}
	ticket := m.ticketOf(o)
	for _, other := range slices.Backward(m.inArrivalOrder) {
		isEarlier := other.ticket < ticket
		if isEarlier && other.claim.crosses(c) && !m.isWaitingForLockOf(other, o) {
			return other.owner
		}
	}
	return nil
}

// ticketOf says where o stands among the requests that cross its own.
//
// Once somebody is waiting for o, it stands where it did when it began to lock.
// Those who came since may well be behind that somebody, and to wait for them
// would be a deadlock. Nobody starves by this: only so many began before them.
func (m *TransactionManager) ticketOf(o *Owner) uint64 {
	switch {
	case m.isWaitedFor(o):
		return o.firstTicket
	case o.waiting != nil:
		return o.waiting.ticket
	default:
		return math.MaxUint64 // it has only just come
	}
}

// placeInQueue says where o joins a key's queue. That is at the end, unless scans
// are waiting: then ticketOf holds here too, since those at the end may be behind
// a scan that waits for o. Nobody goes before an upgrade.
func (m *TransactionManager) placeInQueue(o *Owner, key string) int {
	queue := m.queues[key]
	place := len(queue)
	if place == 0 || m.waitingRanges == 0 {
		return place
	}
	ticket := m.ticketOf(o)
	for place > 0 && queue[place-1].ticket > ticket && !m.holds(queue[place-1].owner, key) {
		place--
	}
	return place
}

// isWaitedFor reports whether any request is waiting for one of o's locks.
func (m *TransactionManager) isWaitedFor(o *Owner) bool {
	if o.holdsNothing() {
		return false
	}
	return slices.ContainsFunc(m.inArrivalOrder, func(r *request) bool {
		return r.owner != o && m.isWaitingForLockOf(r, o)
	})
}

// isWaitingForLockOf reports whether r conflicts with a lock that o has. Such a
// request can be overtaken at no cost to it, since it has to wait for o anyway.
func (m *TransactionManager) isWaitingForLockOf(r *request, o *Owner) bool {
	if o.scansCross(r.claim) {
		return true
	}
	if r.claim.Range != nil {
		return m.writesCross(o, r.claim)
	}
	l := m.keyVsLocksAcquiredMap[r.claim.Key]
	return l.writer == o || (r.claim.Mode == Exclusive && l.heldBy(o))
}

// watch has r watch whoever crosses it now, if anybody does.
func (m *TransactionManager) watch(r *request) {
	r.stopWatching()
	r.watching = m.rangeBlocker(r.owner, r.claim)
	if r.watching != nil {
		r.watching.watchers = append(r.watching.watchers, r)
	}
}

func (r *request) stopWatching() {
	if r.watching != nil {
		r.watching.watchers = without(r.watching.watchers, r)
		r.watching = nil
	}
}

// keepWaiting is for a request that has been looked at again, and still cannot
// have its lock. It may now be waiting for somebody else.
func (m *TransactionManager) keepWaiting(r *request) {
	m.watch(r)
	m.failIfBehindOpenTransaction(r)
	if r.watching != nil {
		m.breakDeadlocks(r)
	}
}

// wakeWatchers looks again at the requests that were watching o.
func (m *TransactionManager) wakeWatchers(o *Owner) {
	watchers := o.watchers
	o.watchers = nil
	for _, r := range watchers {
		r.watching = nil
	}
	for _, r := range watchers {
		switch {
		case !r.isWaiting(): // looking at an earlier one has ended its wait
		case r.claim.Range == nil:
			m.serveQueue(r.claim.Key)
		case m.tryAcquire(r.owner, r.claim):
			m.dequeue(r, nil)
		default:
			m.keepWaiting(r)
		}
	}
}
