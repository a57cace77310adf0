package lock

import (
	"context"
	"time"
)

// Wait reports that somebody has joined the queue, or is about to go on.
// It is delivered on the waiter's goroutine, with no mutex held.
type Wait struct {
	Waiter, For Party
	Resuming    bool
	// Over is closed once the request has been granted or aborted.
	Over <-chan struct{}
}

// wait blocks until r has left the queue.
func (m *TransactionManager) wait(ctx context.Context, r *request) error {
	if m.onWait != nil {
		event := Wait{Waiter: r.owner.Party, For: r.blocker.Party, Over: r.over}
		m.onWait(event)
		event.Resuming = true
		defer m.onWait(event)
	}
	var timeouts <-chan time.Time
	if m.timeout > 0 {
		timeouts = time.Tick(m.timeout)
	}
	for {
		select {
		case <-r.over:
			return r.err
		case <-ctx.Done():
			m.giveUp(r, ctx.Err)
		case <-timeouts:
			m.giveUp(r, func() error {
				if open := m.openHolder(r); open != nil {
					return r.conflict(ErrLockTimeout, open)
				}
				return nil // those in its way are committing, and will be gone soon
			})
		}
	}
}

// giveUp ends r's wait if it has not ended yet, and reason returns one.
func (m *TransactionManager) giveUp(r *request, reason func() error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r.owner.waiting != r {
		return
	}
	if err := reason(); err != nil {
		m.end(r, err)
		m.settle()
	}
}

// openHolder returns an open transaction that holds what r is stuck on. Any
// mode counts: a reader holds r up too, if r is behind a writer who waits for it.
func (m *TransactionManager) openHolder(r *request) *Owner {
	claim := r.stuck
	claim.Mode = Exclusive
	for _, holder := range m.holders(claim) {
		if holder != r.owner && holder.isOpen() {
			return holder
		}
	}
	return nil
}
