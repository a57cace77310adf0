package lock

import "slices"

// A request for a range is in no key's wait queue, and yet it has to be first come,
// first served. Otherwise a stream of writes could keep a scan out for ever, or a
// stream of scans could keep out a write. So each request draws a ticket. It waits
// for any request that has an earlier ticket and a range conflict with it:
//
//	T1 holds "b"
//	T2 wants "a" to "z"   ticket 1   waits for T1
//	T3 wants "c"          ticket 2   waits for T2, although nobody holds "c"
//
// Now say that T1 wants "c" as well. If it took its turn behind T2 and T3, it would
// deadlock with them for no good reason. Two exceptions prevent that:
//
//  1. An owner never waits for a request that is waiting for one of its locks. That
//     lets T1 pass T2. T2 loses nothing, since it has to wait for T1 anyway.
//  2. Once anybody is waiting for an owner, that owner counts as having arrived when
//     it took its first lock. That lets T1 pass T3. T3 cannot starve by this. Only
//     owners who began before T3 arrived can pass it, and those run out.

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

func (a *arrivals) add(r *request) {
	a.lastTicket++
	r.ticket = a.lastTicket
	a.requests = append(a.requests, r)
	if r.claim.isRange() {
		a.rangeCount++
	}
}

func (a *arrivals) remove(r *request) {
	a.requests = without(a.requests, r)
	if r.claim.isRange() {
		a.rangeCount--
	}
}

// lastRequestAhead finds the requests that an owner's claim has to wait for because
// of a range conflict. It returns the one with the latest ticket, or nil.
func (m *TransactionManager) lastRequestAhead(owner *Owner, claim Claim) *request {
	// A key has a range conflict only if it is exclusive, and only with a range.
	if !claim.isRange() {
		if claim.Mode == Shared || m.arrivals.rangeCount == 0 {
			return nil
		}
	}
	rank := m.rankOf(owner)
	for _, other := range slices.Backward(m.arrivals.requests) {
		isAhead := other.ticket < rank && haveRangeConflict(other.claim, claim)
		if isAhead && !m.isWaitingForLockOf(other, owner) { // This is exception 1.
			return other
		}
	}
	return nil
}

// placeInQueue returns the index at which an owner joins a key's wait queue.
//
// That is normally the end. But if any range is being waited for, the last requests
// in the queue may be stuck behind that range, like T3 above. The owner then goes
// ahead of those with later tickets. It never goes ahead of somebody else's upgrade.
func (m *TransactionManager) placeInQueue(owner *Owner, key string) int {
	queue := m.queues[key]
	if len(queue) == 0 || m.arrivals.rangeCount == 0 {
		return len(queue)
	}
	rank := m.rankOf(owner)
	for i, other := range slices.Backward(queue) {
		isUpgrade := m.holds(other.owner, key)
		if other.ticket < rank || isUpgrade {
			return i + 1
		}
	}
	return 0
}

// rankOf returns the ticket that decides whom an owner has to let go first.
func (m *TransactionManager) rankOf(owner *Owner) uint64 {
	switch {
	case m.isWaitedFor(owner):
		return owner.firstTicket // This is exception 2.
	case owner.isWaiting():
		return owner.request.ticket
	default:
		return m.arrivals.nextTicket() // It has only just come, so it is last.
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
	locks := m.keyVsLocksAcquiredMap[r.claim.Key]
	if r.claim.Mode == Exclusive {
		return locks.isHeldBy(holder)
	}
	return locks.writer == holder
}
