package lock

import "time"

// The timeout is for a transaction that somebody has forgotten to end. It is not
// for a long queue that moves, nor for a commit on a slow disk. So a waiter gives
// up only if it has waited that long, and all that time the same open transaction
// has been at the root of the waiting:
//
//	write 9 ──► write 8 ──► transaction 2, which waits for nobody
//
// Both writes give up together, and both name transaction 2.

// checkTimeout looks at a request that has waited for the whole timeout. It ends
// the wait, or else returns when to look again.
func (m *TransactionManager) checkTimeout(r *request) time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	next := now.Add(m.timeout)
	for _, o := range m.allInTheWay(r.owner) {
		if !o.isOpen() || o.waiting != nil {
			continue
		}
		deadline := o.runningSince.Add(m.timeout)
		if !now.Before(deadline) {
			m.abort(r, r.conflict(ErrLockTimeout, o))
			break
		}
		if deadline.Before(next) {
			next = deadline
		}
	}
	return next
}

// allInTheWay lists those whom o waits for, then those whom they wait for, and
// so on. It is empty if o is not waiting.
func (m *TransactionManager) allInTheWay(o *Owner) []*Owner {
	found := []*Owner{o}
	seen := map[*Owner]bool{o: true}
	for i := 0; i < len(found); i++ {
		if found[i].waiting == nil {
			continue
		}
		for blocker := range m.blockers(found[i].waiting) {
			if !seen[blocker] {
				seen[blocker] = true
				found = append(found, blocker)
			}
		}
	}
	return found[1:]
}

// failIfBehindOpenTransaction ends an optimistic commit's wait at once, if it
// could last as long as somebody's user likes.
func (m *TransactionManager) failIfBehindOpenTransaction(r *request) {
	if r.owner.Kind != Optimistic {
		return
	}
	for _, o := range m.allInTheWay(r.owner) {
		if o.isOpen() {
			m.abort(r, r.conflict(ErrLockConflict, o))
			return
		}
	}
}
