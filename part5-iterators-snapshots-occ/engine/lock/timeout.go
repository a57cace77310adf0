package lock

import "time"

// The timeout is for a transaction that somebody has forgotten to end. It is not
// for a long queue that moves, nor for a commit on a slow disk. So now and then a
// waiter follows the waits-for graph, to see who is at the far end:
//
//	write 9 ──► write 8 ──► transaction 2, which is open and waits for nobody
//
// The waiter notes when it first sees each open transaction there. If that transaction is
// there a whole timeout later, the waiter gives up. Here both writes will give up, and
// both will name transaction 2.

// checksPerTimeout is how often a waiter looks, and so how exact the timeout is.
const checksPerTimeout = 10

// A waitClock times all the waits of one call of Acquire.
type waitClock struct {
	lastCheck time.Time
	nextCheck time.Time

	// inTheWaySince says since when each open transaction has held up the waiter.
	inTheWaySince map[*Owner]time.Time
}

// start is called at the start of each wait.
func (c *waitClock) start(timeout time.Duration) {
	isFirstWait := c.inTheWaySince == nil
	if isFirstWait {
		c.inTheWaySince = map[*Owner]time.Time{}
		c.markChecked(time.Now(), timeout)
	}

	// Say that twenty writes each need "a" and then "z", and a forgotten transaction holds
	// "z". The first write gets "a" and waits for "z". The other nineteen wait for "a".
	//
	// When the first times out, the second gets "a", and comes here to wait for "z". Its own
	// time is up too, so it checks at once. If each write slept until its next check, the
	// twenty delays would add up.
	wasHeldUpBefore := len(c.inTheWaySince) > 0
	if wasHeldUpBefore {
		c.nextCheck = time.Now()
	}
}

func (c *waitClock) markChecked(now time.Time, timeout time.Duration) {
	c.lastCheck = now
	c.nextCheck = now.Add(timeout / checksPerTimeout)
}

// checkTimeout aborts a request if one open transaction has been in its way too long.
func (m *TransactionManager) checkTimeout(r *request, clock *waitClock) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	for _, blocker := range m.allInTheWay(r.owner) {
		isAtFarEnd := !blocker.isWaiting()
		if !isAtFarEnd || !blocker.isOpen() {
			continue
		}
		since, seenBefore := clock.inTheWaySince[blocker]
		if !seenBefore {
			// It has got in the way at some time since the last check.
			since = clock.lastCheck
			clock.inTheWaySince[blocker] = since
		}
		if now.Sub(since) >= m.timeout {
			m.abort(r, r.conflict(ErrLockTimeout, blocker))
			return
		}
	}
	clock.markChecked(now, m.timeout)
}
