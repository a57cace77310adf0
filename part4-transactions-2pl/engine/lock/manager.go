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
//
// Those who cannot have a key wait in that key's own queue (queue.go). If they
// wait in a circle, the youngest is rolled back (deadlock.go). If they wait for
// somebody who never finishes, they give up (timeout.go).
package lock

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// TransactionManager keeps the lock table, and the queues of those who wait.
// It is safe for concurrent use.
type TransactionManager struct {
	timeout time.Duration
	onWait  func(Wait)
	lastID  atomic.Uint64

	mu                    sync.Mutex
	keyVsLocksAcquiredMap map[string]LocksAcquired // only keys that are locked
	mostKeys              int                      // the most that this map has held
	queues                map[string][]*request    // only keys that somebody waits for
	refusal               [Exclusive + 1]error     // by mode: why it is no longer granted
}

// NewTransactionManager returns a manager with no locks. A wait for an open
// transaction ends after timeout, if that is positive. onWait may be nil.
func NewTransactionManager(timeout time.Duration, onWait func(Wait)) *TransactionManager {
	return &TransactionManager{
		timeout:               timeout,
		onWait:                onWait,
		keyVsLocksAcquiredMap: map[string]LocksAcquired{},
		queues:                map[string][]*request{},
	}
}

// Acquire gets o the claims, one after another; pass several through InOrder
// first. If it fails, it releases every lock that o had.
func (m *TransactionManager) Acquire(ctx context.Context, o *Owner, claims ...Claim) error {
	var clock waitClock // one timeout covers all the claims
	for _, c := range claims {
		r, err := m.acquireOrQueue(o, c)
		if r != nil {
			err = m.wait(ctx, r, &clock)
		}
		if errors.Is(err, ErrDeadlock) {
			o.lost = append(m.claimsOf(o), c)
		}
		if err != nil {
			m.ReleaseAllLocks(o)
			return err
		}
	}
	return nil
}

// acquireOrQueue returns a request if o has to wait.
func (m *TransactionManager) acquireOrQueue(o *Owner, c Claim) (*request, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.refusal[c.Mode]; err != nil {
		return nil, err
	}
	if m.goesFirst(o, c) && m.tryAcquire(o, c) {
		return nil, nil
	}

	r := m.enqueue(o, c)
	switch {
	case o.Kind == NoWait:
		m.abort(r, r.conflict(ErrLockConflict, r.firstBlocker))
	case o.holdsNothing():
		// Then nobody can be waiting for o, so it is on no cycle.
	default:
		m.breakDeadlocks(r)
	}
	if o.waiting == nil {
		return nil, r.err
	}
	return r, nil
}

// ReleaseAllLocks releases o's locks, and hands them to whoever is next. It
// visits o's own keys, however large the table is.
func (m *TransactionManager) ReleaseAllLocks(o *Owner) {
	m.mu.Lock()
	defer m.mu.Unlock()
	keys := o.lockAcquiredKeys
	o.lockAcquiredKeys = nil
	for _, key := range keys {
		m.releaseKey(o, key)
	}
	for _, key := range keys {
		m.serveQueue(key)
	}
	m.shrinkTable()
}

// Refuse makes each request for a lock in one of the modes fail with err,
// whether it is waiting now or comes later.
func (m *TransactionManager) Refuse(err error, modes ...Mode) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, mode := range modes {
		m.refusal[mode] = err
	}
	// From the back, so that nobody who is to be refused moves up and is served.
	for _, r := range slices.Backward(m.requests()) {
		refusal := m.refusal[r.claim.Mode]
		if refusal != nil && r.isWaiting() {
			m.abort(r, refusal)
		}
	}
}
