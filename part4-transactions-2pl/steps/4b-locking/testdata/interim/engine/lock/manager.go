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
// known as write skew.
package lock

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// TransactionManager is the lock manager. It keeps the lock table, and is safe for
// concurrent use.
//
// Its name and a few others are those in the article "Building SaarDB, Part 4:
// Transactions", so that the article's readers can find them.
type TransactionManager struct {
	// Trace may be set before the first use; see trace.go.
	Trace Tracer

	lastID atomic.Uint64

	// mu guards the fields below, and also most fields of each Owner. A method that uses
	// those fields and does not take mu is called with mu held.
	mu sync.Mutex

	keyVsLocksAcquiredMap map[string]LocksAcquired // the lock table: the holders of each locked key
	peakTableSize         int                      // see table_shrink.go
}

// NewTransactionManager returns a manager with no locks. The two arguments are about
// waiting for a lock, which comes in step 4c.
func NewTransactionManager(timeout time.Duration, onWait func(Wait)) *TransactionManager {
	return &TransactionManager{keyVsLocksAcquiredMap: map[string]LocksAcquired{}}
}

// Acquire gets the claimed locks for an owner, one after another. Nobody waits before
// step 4c, so ctx has no use yet.
//
// If Acquire fails, it releases every lock that the owner had.
func (m *TransactionManager) Acquire(ctx context.Context, owner *Owner, claims ...Claim) error {
	for _, claim := range claims {
		err := m.acquireOne(owner, claim)
		m.Trace.answered(owner, claim, err)
		if err != nil {
			m.ReleaseAllLocks(owner)
			return err
		}
	}
	return nil
}

// acquireOne grants a claim, or returns a *ConflictError that names somebody who is in
// the way. The caller does not hold m.mu.
func (m *TransactionManager) acquireOne(owner *Owner, claim Claim) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	granted := m.tryAcquire(owner, claim)
	if granted {
		return nil
	}
	holder := m.conflictingHolders(owner, claim)[0]
	return &ConflictError{Err: ErrLockConflict, Claim: claim, Holder: holder.Party}
}

// ReleaseAllLocks releases an owner's locks. The owner lists its keys, so we need not
// search the table.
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
	m.shrinkTable()
}
