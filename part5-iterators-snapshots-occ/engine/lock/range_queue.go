package lock

import "slices"

// Requests for ranges have one queue, and it is first come, first served between
// that and the queues of keys too. Each request draws a ticket, and waits for
// those with earlier tickets whose claims cross its own. Otherwise a stream of
// writes could keep a scan out for ever, or a stream of scans a write.
//
// No key's queue shows when such a wait is over. So the request watches one owner
// who is in its way, and is looked at again when that one lets go or gives up.

// rangeBlocker returns an owner whose lock or earlier request crosses c, or nil.
func (m *TransactionManager) rangeBlocker(o *Owner, c Claim) *Owner {
	// A scan had best watch the request just before it. If all the scans in a
	// queue watched the holder, each release would wake them all.
	if c.Range != nil {
		if earlier := m.earlierRequest(o, c); earlier != nil {
			return earlier
		}
	}
	for holder := range m.crossingHolders(o, c) {
		return holder
	}
	if c.Range == nil {
		return m.earlierRequest(o, c)
	}
	return nil
}

// earlierRequest returns the owner of a request that o has to let go first, or nil.
func (m *TransactionManager) earlierRequest(o *Owner, c Claim) *Owner {
	for _, other := range slices.Backward(m.rangeQueue) {
		if m.goesBefore(other, o, c) {
			return other.owner
		}
	}
	if c.Range == nil {
		return nil
	}
	for _, writer := range slices.Backward(m.writers) {
		if writer.waiting != nil && m.goesBefore(writer.waiting, o, c) {
			return writer
		}
	}
	return nil
}

// goesBefore reports whether o, to get c, has to wait for another request.
//
// It passes only those who are waiting for one of its own locks. A transaction
// would otherwise deadlock with a waiting scan merely by writing a second key in
// the scan's range.
func (m *TransactionManager) goesBefore(other *request, o *Owner, c Claim) bool {
	isEarlier := o.waiting == nil || other.ticket < o.waiting.ticket
	return isEarlier && other.claim.crosses(c) && !m.waitsForLockOf(other, o)
}

// waitsForLockOf reports whether r waits for o, directly or through others.
func (m *TransactionManager) waitsForLockOf(r *request, o *Owner) bool {
	if o.holdsNothing() {
		return false
	}
	// The first test is the usual case of the second, and much quicker.
	return o.scansCross(r.claim) || m.pathTo(o, r.owner, map[*Owner]bool{}) != nil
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
