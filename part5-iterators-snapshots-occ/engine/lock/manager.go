// Package lock is the lock manager for two-phase locking (2PL). It decides who may
// touch which key.
//
// A key has many readers or one writer, and never both:
//
//	held \ wanted   shared     exclusive
//	shared          grant      conflict, unless the only reader is asking
//	exclusive       conflict   conflict
//
// An owner takes locks one after another, and releases them all at once. These are
// the two phases. Just before the release, the owner has a lock on every key that it has
// used, and nobody else has changed any of those keys meanwhile. So the result is the
// same as if the owner had done all its work in that one instant.
//
// No lock may be released sooner. Say two doctors are on call. Each reads that the
// other is there, releases that lock, and signs off. Now nobody is on call. This is
// known as write skew, and the demo early-unlock shows it.
//
// Read the files in this order:
//
//	claim.go, owner.go   what a lock is, and who asks for one
//	table.go             who holds which key
//	queue.go, wait.go    who waits for which key
//	waits_for.go         who waits for whom
//	deadlock.go          breaking a cycle of waiting
//	timeout.go           giving up on somebody who never finishes
//	optimistic.go        why an optimistic commit does not wait for open transactions
//
// Those files also have some lines for locks on ranges, which you can skip on a first
// reading. The ranges are explained in:
//
//	range.go             locking a range of keys, for a scan
//	range_claims.go      putting claims for ranges in order
//	range_order.go       tickets, which decide who goes first
//	range_watch.go       watching, which is how a wait for a range ends
package lock

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// TransactionManager is the lock manager. It keeps the lock table and the wait queues,
// and is safe for concurrent use.
//
// Its name and a few others are those in the article "Building SaarDB, Part 4:
// Transactions", so that the article's readers can find them.
type TransactionManager struct {
	// Trace may be set before the first use; see trace.go.
	Trace Tracer

	timeout time.Duration
	onWait  func(Wait)
	lastID  atomic.Uint64

	// mu guards the fields below, and also most fields of each Owner. A method that uses
	// those fields and does not take mu is called with mu held.
	mu sync.Mutex

	keyVsLocksAcquiredMap map[string]LocksAcquired // the lock table: the holders of each locked key
	peakTableSize         int                      // see table_shrink.go

	queues   map[string][]*request // a wait queue for each key that somebody waits for
	refusals map[Mode]error        // see Refuse

	scanners []*Owner // those who hold a lock on a range
	writers  []*Owner // those who hold an exclusive lock on a key
	arrivals arrivals // all who are waiting, whether for a key or for a range
}

// NewTransactionManager returns a manager with no locks. A wait for an open
// transaction ends after timeout, if that is positive. onWait may be nil.
func NewTransactionManager(timeout time.Duration, onWait func(Wait)) *TransactionManager {
	return &TransactionManager{
		timeout:               timeout,
		onWait:                onWait,
		keyVsLocksAcquiredMap: map[string]LocksAcquired{},
		queues:                map[string][]*request{},
		refusals:              map[Mode]error{},
	}
}

// Acquire gets the claimed locks for an owner, one after another. If there are
// several, pass them through InOrder first.
//
// If Acquire fails, it releases every lock that the owner had.
func (m *TransactionManager) Acquire(ctx context.Context, owner *Owner, claims ...Claim) error {
	var clock waitClock // All the claims share this clock; see timeout.go.
	for _, claim := range claims {
		err := m.acquireOne(ctx, owner, claim, &clock)
		m.Trace.answered(owner, claim, err)
		if errors.Is(err, ErrDeadlock) {
			owner.claimsAtDeadlock = append(m.claimsOf(owner), claim)
		}
		if err != nil {
			m.ReleaseAllLocks(owner)
			return err
		}
	}
	return nil
}

// acquireOne gets one lock, and waits for it if it has to. The caller does not hold m.mu.
func (m *TransactionManager) acquireOne(ctx context.Context, owner *Owner, claim Claim, clock *waitClock) error {
	r, err := m.grantOrEnqueue(owner, claim)
	if err != nil {
		return err
	}
	if r == nil {
		return nil // The claim has been granted without any wait.
	}
	return m.wait(ctx, r, clock)
}

// grantOrEnqueue grants a claim if it can. If the owner has to wait, it returns the
// owner's request, which is then in a wait queue. The caller does not hold m.mu.
func (m *TransactionManager) grantOrEnqueue(owner *Owner, claim Claim) (*request, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.refusals[claim.Mode]; err != nil {
		return nil, err
	}
	if owner.holdsNothing() {
		// This is the owner's first lock; the overtaking rule in range_order.go needs this.
		owner.nextTicketAtFirstLock = m.arrivals.nextTicket()
	}
	if m.goesFirst(owner, claim) {
		granted := m.tryAcquire(owner, claim)
		if granted {
			return nil, nil
		}
	}

	r := m.enqueue(owner, claim)
	m.failOptimisticIfBlocked(r)
	if owner.Kind == NoWait {
		// This owner never waits. We have enqueued it only to learn who is in its way.
		m.abort(r, r.conflict(ErrLockConflict, r.firstBlocker))
		return nil, r.err
	}

	// A new waiter can be part of a cycle only if it holds a lock that others may want.
	if !owner.holdsNothing() {
		m.breakDeadlocks(r)
	}

	// By now the wait may be over already, with an error or with the lock.
	if !r.isWaiting() {
		return nil, r.err
	}
	return r, nil
}

// ReleaseAllLocks releases an owner's locks, and hands each to whoever is next in
// its queue. The owner lists its keys, so we need not search the table.
func (m *TransactionManager) ReleaseAllLocks(owner *Owner) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Trace.releasing(owner)
	m.peakTableSize = max(m.peakTableSize, len(m.keyVsLocksAcquiredMap))

	heldKeys := owner.lockAcquiredKeys
	owner.lockAcquiredKeys = nil
	for _, key := range heldKeys {
		m.releaseKey(owner, key)
	}
	m.releaseRanges(owner)

	for _, key := range heldKeys {
		m.serveQueue(key)
	}
	m.serveWatchers(owner)
	m.shrinkTable()
}

// Refuse makes each request for a lock in one of the modes fail with err, whether it
// is waiting now or comes later. It is for a DB that is read-only, closed or failed.
func (m *TransactionManager) Refuse(err error, modes ...Mode) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, mode := range modes {
		m.refusals[mode] = err
	}

	// We go from the back of each queue. Aborting the front one first could let the
	// next one have its lock, when it should have been refused too.
	for _, r := range slices.Backward(m.allRequests()) {
		refusal := m.refusals[r.claim.Mode]
		if refusal != nil && r.isWaiting() {
			m.abort(r, refusal)
		}
	}
}
