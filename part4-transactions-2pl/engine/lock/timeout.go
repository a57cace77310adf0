package lock

import (
	"iter"
	"time"
)

// The timeout is for a transaction that somebody has forgotten to end. It is not
// for a long queue that moves, nor for a commit on a slow disk. So a waiter looks
// now and then at who is at the root of the waiting:
//
//	write 9 ──► write 8 ──► transaction 2, which is open and waits for nobody
//
// It gives up when it finds the same transaction there a whole timeout after it
// first did. Here both writes will, and both will name transaction 2.

// checksPerTimeout is how often a waiter looks, and so how exact the timeout is.
const checksPerTimeout = 10

// A waitClock times the waits of one call of Acquire.
type waitClock struct {
	lastCheck     time.Time
	nextCheck     time.Time
	inTheWaySince map[*Owner]time.Time
}

// start is called for each wait. If an earlier one of the same call has taken
// long, this one is checked at once. Twenty batches that are stuck behind one
// transaction would otherwise time out one after another.
func (c *waitClock) start(timeout time.Duration) {
	now := time.Now()
	if c.lastCheck.IsZero() {
		c.lastCheck = now
		c.nextCheck = now.Add(timeout / checksPerTimeout)
	}
	if len(c.inTheWaySince) > 0 {
		c.nextCheck = now
	}
}

// checkTimeout ends r's wait if one open transaction has been in its way too long.
func (m *TransactionManager) checkTimeout(r *request, clock *waitClock) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if clock.inTheWaySince == nil {
		clock.inTheWaySince = map[*Owner]time.Time{}
	}
	now := time.Now()
	for o := range m.allInTheWay(r.owner) {
		if !o.isOpen() || o.waiting != nil {
			continue
		}
		since, seenBefore := clock.inTheWaySince[o]
		if !seenBefore {
			since = clock.lastCheck
			clock.inTheWaySince[o] = since
		}
		if now.Sub(since) >= m.timeout {
			m.abort(r, r.conflict(ErrLockTimeout, o))
			return
		}
	}
	clock.lastCheck = now
	clock.nextCheck = now.Add(m.timeout / checksPerTimeout)
}

// allInTheWay yields those whom o waits for, then those whom they wait for, and
// so on. It yields nothing if o is not waiting.
func (m *TransactionManager) allInTheWay(o *Owner) iter.Seq[*Owner] {
	return func(yield func(*Owner) bool) {
		seen := map[*Owner]bool{o: true}
		toVisit := []*Owner{o}
		for len(toVisit) > 0 {
			waiter := toVisit[0]
			toVisit = toVisit[1:]
			if waiter.waiting == nil {
				continue
			}
			for blocker := range m.blockers(waiter.waiting) {
				if seen[blocker] {
					continue
				}
				if !yield(blocker) {
					return
				}
				seen[blocker] = true
				toVisit = append(toVisit, blocker)
			}
		}
	}
}
