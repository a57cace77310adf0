// Package lock decides who may touch which key.
//
// A key has many readers or one writer, never both:
//
//	held \ wanted   shared   exclusive
//	shared          grant    conflict, unless the only reader is asking
//	exclusive       conflict conflict
//
// An owner takes locks one after another and releases them all at once. These
// are the two phases of two-phase locking. At its end an owner holds a lock on
// everything it has touched, so it might as well have done it all at that
// instant. Releasing one lock sooner lets write skew back in; see
// TestEarlyUnlockAllowsWriteSkew.
package lock

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// TransactionManager keeps the lock table and the queue of those who wait for
// it. It is safe for concurrent use.
type TransactionManager struct {
	timeout time.Duration
	onWait  func(Wait)
	lastID  atomic.Uint64

	mu                    sync.Mutex
	keyVsLocksAcquiredMap map[string]LocksAcquired // only keys that are locked
	footprints            map[*Owner]*footprint    // nil while no range is in play
	queue                 []*request
	refusal               [Exclusive + 1]error // by mode: why it is no longer granted
}

// NewTransactionManager returns a manager with no locks. A wait for an open
// transaction ends after timeout, if that is positive. onWait may be nil.
func NewTransactionManager(timeout time.Duration, onWait func(Wait)) *TransactionManager {
	return &TransactionManager{timeout: timeout, onWait: onWait, keyVsLocksAcquiredMap: map[string]LocksAcquired{}}
}

// Acquire gets o all the claims, or else fails and releases every lock that o
// had. A transaction asks for one claim at a time; any other owner asks once,
// for all that it needs.
func (m *TransactionManager) Acquire(ctx context.Context, o *Owner, claims ...Claim) error {
	r, err := m.acquireOrQueue(o, claims)
	if r == nil {
		return err
	}
	return m.wait(ctx, r)
}

// acquireOrQueue returns a request if o has to wait.
func (m *TransactionManager) acquireOrQueue(o *Owner, claims []Claim) (*request, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.refused(claims); err != nil {
		m.release(o)
		m.settle()
		return nil, err
	}

	// First come, first served, except that an upgrade goes first: those in
	// the queue are waiting for the lock that it already has.
	place := len(m.queue)
	if place > 0 && len(claims) == 1 && m.holds(o, claims[0]) {
		place = 0
	}
	stuck, ok := m.tryAcquire(o, claims, m.queue[:place])
	if ok {
		return nil, nil
	}
	r := newRequest(o, claims, stuck)
	o.waiting, m.queue = r, slices.Insert(m.queue, place, r)
	r.blocker = m.firstBlocker(r)
	if m.settle(); o.waiting == nil {
		return nil, r.err
	}
	return r, nil
}

// MarkCommitting notes that o will take no more locks and release them soon,
// so that waiting for it needs no timeout.
func (m *TransactionManager) MarkCommitting(o *Owner) {
	m.mu.Lock()
	defer m.mu.Unlock()
	o.committing = true
}

// ReleaseAllLocks releases o's locks, and hands them to whoever is next.
func (m *TransactionManager) ReleaseAllLocks(o *Owner) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.release(o)
	m.settle()
}

// Refuse makes each request for a lock in one of the modes fail with err,
// whether it is waiting now or comes later.
func (m *TransactionManager) Refuse(err error, modes ...Mode) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, mode := range modes {
		m.refusal[mode] = err
	}
	for _, r := range slices.Clone(m.queue) {
		if err := m.refused(r.claims); err != nil {
			m.end(r, err)
		}
	}
	m.settle()
}

func (m *TransactionManager) refused(claims []Claim) error {
	for _, c := range claims {
		if err := m.refusal[c.Mode]; err != nil {
			return err
		}
	}
	return nil
}
