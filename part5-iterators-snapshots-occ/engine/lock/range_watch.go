package lock

// When a key is released, its wait queue says whom to serve. A range conflict has no
// such queue. So a request with a range conflict watches one owner who is in its way.
// When that owner releases its locks or gives up, we try the request again:
//
//	T1 holds "b", and T2 holds "d"
//	T3 wants "a" to "z"     T3 watches T2
//	T2 commits              T3 is tried again, and now watches T1
//	T1 commits              T3 is tried again, and gets its lock

// rangeBlocker returns somebody whose lock or earlier request has a range conflict
// with an owner's claim. If there is nobody, it returns nil.
//
// If several are in the way, any would do. We prefer the latest request, which will probably
// be the last to leave. If all waiters watched the earliest, we would try them all at each release.
func (m *TransactionManager) rangeBlocker(owner *Owner, claim Claim) *Owner {
	ahead := m.lastRequestAhead(owner, claim)
	if ahead != nil {
		return ahead.owner
	}
	holders := m.rangeConflictHolders(owner, claim)
	if len(holders) == 0 {
		return nil
	}
	return holders[len(holders)-1]
}

// watchBlocker makes a request watch its rangeBlocker, if it has one.
func (m *TransactionManager) watchBlocker(r *request) {
	r.stopWatching()
	blocker := m.rangeBlocker(r.owner, r.claim)
	if blocker != nil {
		r.watching = blocker
		blocker.watchers = append(blocker.watchers, r)
	}
}

// stopWatching ends the request's watch, if it has one.
func (r *request) stopWatching() {
	if r.watching != nil {
		r.watching.watchers = without(r.watching.watchers, r)
		r.watching = nil
	}
}

// serveWatchers tries again each request that was watching an owner.
func (m *TransactionManager) serveWatchers(owner *Owner) {
	watchers := owner.watchers
	owner.watchers = nil

	// Each watch is an arrow in the waits-for graph. We remove them all first, so that
	// no search for a deadlock follows one that is out of date.
	for _, r := range watchers {
		r.watching = nil
	}
	for _, r := range watchers {
		// Serving an earlier watcher may have ended this one's wait too.
		if r.isWaiting() {
			m.tryAgain(r)
		}
	}
}

// tryAgain grants a waiting request if it can. A request for a key has to take its turn in that key's queue.
func (m *TransactionManager) tryAgain(r *request) {
	if !r.claim.isRange() {
		m.serveQueue(r.claim.Key)
		return
	}
	granted := m.tryAcquire(r.owner, r.claim)
	if granted {
		m.endWait(r, nil)
	} else {
		m.keepWaiting(r)
	}
}

// keepWaiting is for a request that has been tried again, and still cannot have its
// lock. It may now be waiting for somebody new, so we repeat the checks for a new wait.
func (m *TransactionManager) keepWaiting(r *request) {
	m.watchBlocker(r)
	m.failOptimisticIfBlocked(r)

	// Only a new watch can close a cycle. A new holder of the key cannot, because that
	// holder has just been granted its lock, and so is not waiting.
	if r.watching != nil {
		m.breakDeadlocks(r)
	}
}
