package lock

import (
	"context"
	"errors"
	"time"
)

// Wait reports that somebody has begun to wait, or is about to go on. It is
// delivered on the waiter's goroutine, with no mutex held.
type Wait struct {
	Waiter   Party
	For      Party // who was in the way when the wait began
	Resuming bool  // false at the start of the wait, and true at its end

	// Over is closed once the request has been granted or aborted.
	Over <-chan struct{}
}

var errAbandoned = errors.New("the waiter has gone")

// wait blocks until a request has been granted or aborted. It tells onWait about the
// start and the end. The caller does not hold m.mu.
func (m *TransactionManager) wait(ctx context.Context, r *request, clock *waitClock) error {
	if m.onWait == nil {
		return m.sleep(ctx, r, clock)
	}

	// If onWait panics, the request must leave its queue. It would otherwise be granted
	// a lock that nobody is there to release. After a normal wait, this does nothing.
	defer m.giveUp(r, errAbandoned)

	event := Wait{Waiter: r.owner.Party, For: r.firstBlocker.Party, Over: r.over}
	m.onWait(event)
	err := m.sleep(ctx, r, clock)
	event.Resuming = true
	m.onWait(event)
	return err
}

// sleep blocks until a request has been granted or aborted. It aborts the request
// itself if ctx ends, or if the timeout runs out.
func (m *TransactionManager) sleep(ctx context.Context, r *request, clock *waitClock) error {
	clock.start(m.timeout)
	for {
		// If there is no timeout, alarm stays nil. A nil channel never delivers.
		var alarm <-chan time.Time
		if m.timeout > 0 {
			alarm = time.After(time.Until(clock.nextCheck))
		}
		select {
		case <-r.over:
			return r.err
		case <-ctx.Done():
			m.giveUp(r, ctx.Err()) // This closes r.over, so the loop will return.
		case <-alarm:
			m.checkTimeout(r, clock)
		}
	}
}

// giveUp aborts a request, unless its wait has ended already. The caller does not hold m.mu.
func (m *TransactionManager) giveUp(r *request, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r.isWaiting() {
		m.abort(r, err)
	}
}
