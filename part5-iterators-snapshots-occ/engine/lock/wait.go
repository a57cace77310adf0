package lock

import (
	"context"
	"errors"
	"time"
)

// Wait reports that somebody has joined a queue, or is about to go on.
// It is delivered on the waiter's goroutine, with no mutex held.
type Wait struct {
	Waiter, For Party
	Resuming    bool
	// Over is closed once the request has been granted or aborted.
	Over <-chan struct{}
}

var errAbandoned = errors.New("the waiter has gone")

// wait blocks until r has left the queue.
func (m *TransactionManager) wait(ctx context.Context, r *request, clock *waitClock) error {
	if m.onWait != nil {
		// If onWait panics, r must leave the queue. It would otherwise be granted
		// a lock that nobody is there to release.
		defer m.giveUp(r, errAbandoned)

		event := Wait{Waiter: r.owner.Party, For: r.firstBlocker.Party, Over: r.over}
		m.onWait(event)
		event.Resuming = true
		defer m.onWait(event)
	}

	clock.start(m.timeout)
	for {
		var alarm <-chan time.Time // nil, which never rings, if there is no timeout
		if m.timeout > 0 {
			alarm = time.After(time.Until(clock.nextCheck))
		}
		select {
		case <-r.over:
			return r.err
		case <-ctx.Done():
			m.giveUp(r, ctx.Err())
		case <-alarm:
			m.checkTimeout(r, clock)
		}
	}
}

// giveUp ends r's wait, unless it has ended already.
func (m *TransactionManager) giveUp(r *request, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r.isWaiting() {
		m.abort(r, err)
	}
}
