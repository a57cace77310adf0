package lock

import "slices"

// A request for a range is in no key's wait queue, and yet it has to be first come,
// first served. Otherwise a stream of writes could keep a scan out for ever, or a
// stream of scans could keep out a write. So each request that has to wait draws a
// ticket. It waits for any request that has a lower ticket and a range conflict with it:
//
//	T1 has written "b"
//	T2 wants to scan "a" to "z"   ticket 1   waits for T1
//	T3 wants to write "c"         ticket 2   waits for T2, although nobody holds "c"
//
// Now say that T1 wants to write "c" as well. T2 and T3 are both stuck because of T1. If T1 waited
// behind them, all three would deadlock for no good reason.
//
// The overtaking rule prevents that. An owner for whom somebody is waiting may overtake each
// request that arrived after the owner asked for its first lock. Those are the requests that it
// may have held up. No ticket had been drawn when T1 asked for "b", so T1 overtakes both.
//
// T3 is not kept out for ever by this. Only owners who began before T3 arrived can overtake it.

// arrivals lists all waiting requests, in the order of their tickets.
type arrivals struct {
	requests   []*request
	rangeCount int // how many of the requests are for ranges
	lastTicket uint64
}

// nextTicket returns the ticket that the next request will draw.
func (a *arrivals) nextTicket() uint64 {
	return a.lastTicket + 1
}

// add gives a request its ticket, and puts it at the end of the list.
func (a *arrivals) add(r *request) {
	a.lastTicket++
	r.ticket = a.lastTicket
	a.requests = append(a.requests, r)
	if r.claim.isRange() {
		a.rangeCount++
	}
}

// remove takes a request off the list, once its wait has ended.
func (a *arrivals) remove(r *request) {
	a.requests = without(a.requests, r)
	if r.claim.isRange() {
		a.rangeCount--
	}
}

// lastRequestAhead finds the requests that an owner's claim has to wait for because
// of a range conflict. It returns the one with the latest ticket, or nil.
func (m *TransactionManager) lastRequestAhead(owner *Owner, claim Claim) *request {
	// A claim on a key can have a range conflict only if it is exclusive, and a range is waiting.
	if !claim.isRange() {
		if claim.Mode == Shared || m.arrivals.rangeCount == 0 {
			return nil
		}
	}
	cutoff := m.ticketCutoff(owner)
	for _, other := range slices.Backward(m.arrivals.requests) {
		if other.ticket < cutoff && haveRangeConflict(other.claim, claim) {
			return other
		}
	}
	return nil
}

// placeInQueue returns the index at which an owner joins a key's wait queue.
//
// That is normally the end. Under the overtaking rule, the owner moves up past
// later requests. In the example, T1 goes ahead of T3 in the queue for "c".
func (m *TransactionManager) placeInQueue(owner *Owner, key string) int {
	queue := m.queues[key]
	if len(queue) == 0 || m.arrivals.rangeCount == 0 {
		// Overtaking is only for getting past requests that are stuck behind a range. With no
		// range waiting, a queue is strictly first come, first served.
		return len(queue)
	}
	cutoff := m.ticketCutoff(owner)

	// We walk from the back of the queue, up to the first request that we may not pass.
	for i, other := range slices.Backward(queue) {
		isEarlier := other.ticket < cutoff
		isUpgrade := m.holds(other.owner, key) // Upgrades always stay at the front.
		if isEarlier || isUpgrade {
			return i + 1
		}
	}
	return 0
}

// ticketCutoff returns a ticket number. The owner has to wait only for requests whose
// tickets are lower than that.
func (m *TransactionManager) ticketCutoff(owner *Owner) uint64 {
	switch {
	case m.isWaitedFor(owner):
		// This is the overtaking rule. Only requests from before the owner's first lock count.
		return owner.nextTicketAtFirstLock
	case owner.isWaiting():
		return owner.request.ticket
	default:
		return m.arrivals.nextTicket() // The owner has only just come, so all others are earlier.
	}
}

// isWaitedFor reports whether anybody else is waiting for one of an owner's locks.
func (m *TransactionManager) isWaitedFor(owner *Owner) bool {
	if owner.holdsNothing() {
		return false
	}
	for _, r := range m.arrivals.requests {
		if r.owner != owner && m.isWaitingForLockOf(r, owner) {
			return true
		}
	}
	return false
}

// isWaitingForLockOf reports whether a request conflicts with a lock that holder has.
func (m *TransactionManager) isWaitingForLockOf(r *request, holder *Owner) bool {
	if holder.hasRangeInTheWayOf(r.claim) {
		return true
	}
	if r.claim.isRange() {
		return m.hasExclusiveKeyIn(holder, *r.claim.Range)
	}
	locks := m.holdersOf(r.claim.Key)
	if r.claim.Mode == Exclusive {
		return locks.isHeldBy(holder)
	}
	return locks.writer == holder
}
