package lock

import (
	"fmt"
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// Kind says what an owner is, and so what it does when it cannot have a lock.
type Kind int

const (
	// NoWait is a transaction that fails at once. It cannot deadlock, but two
	// of them can keep failing each other.
	NoWait Kind = iota
	// Waiting is a transaction that joins the wait queue. It may be a deadlock's victim.
	Waiting
	// PlainWrite is a write outside any transaction. It joins the wait queue too. As
	// a victim it simply starts again, so its caller never hears of the deadlock.
	PlainWrite
	// Optimistic is an optimistic transaction's commit. It waits for others who are
	// committing, but fails at once if an open transaction is in the way.
	Optimistic
)

// Party identifies an Owner in errors and reports. IDs count up, so a higher ID is younger.
type Party struct {
	ID   uint64
	Kind Kind
}

func (p Party) String() string {
	if p.Kind == PlainWrite {
		return fmt.Sprint("write ", p.ID)
	}
	return fmt.Sprint("transaction ", p.ID)
}

// Owner is somebody who takes locks. Only one goroutine at a time may act for it.
type Owner struct {
	Party
	committing       atomic.Bool
	claimsAtDeadlock []Claim // set when the owner becomes a deadlock's victim

	// The manager's mutex guards the fields below.
	lockAcquiredKeys []string // the keys that it has locked
	request          *request // nil unless it is waiting

	scans         *scans      // the ranges that it has locked, or nil
	isWriter      bool        // whether it has an exclusive lock on any key
	exclusiveKeys *ranges.Set // those keys in order, or nil if nobody has needed them yet
	watchers      []*request  // the requests to try again when it releases; see range_watch.go

	// Requests with this ticket or a higher one arrived after it asked for its first lock.
	// Tickets are explained in range_order.go.
	nextTicketAtFirstLock uint64
}

// NewOwner returns an owner with a new ID and no locks.
func (m *TransactionManager) NewOwner(kind Kind) *Owner {
	id := m.lastID.Add(1)
	return &Owner{Party: Party{ID: id, Kind: kind}}
}

// Retry returns the owner for another attempt at o's transaction. The new owner keeps
// the ID. So in time it is the oldest, and the oldest is never a deadlock's victim.
//
// Its kind is Waiting, even if o's is Optimistic. So a retry waits for its locks.
func (o *Owner) Retry() *Owner {
	return &Owner{Party: Party{ID: o.ID, Kind: Waiting}}
}

// ClaimsAtDeadlock returns the locks that o had, and the one that it wanted, when it
// became a deadlock's victim. It returns nil if that has not happened.
func (o *Owner) ClaimsAtDeadlock() []Claim { return o.claimsAtDeadlock }

// MarkCommitting notes that o has begun to commit. From now on it will end by itself, so
// waiting for it needs no timeout.
func (o *Owner) MarkCommitting() { o.committing.Store(true) }

// isOpen reports whether o is a transaction that has not begun to commit. Such an owner
// may keep its locks indefinitely.
func (o *Owner) isOpen() bool {
	isLockingTxn := o.Kind == NoWait || o.Kind == Waiting
	return isLockingTxn && !o.committing.Load()
}

func (o *Owner) isWaiting() bool { return o.request != nil }

func (o *Owner) holdsNothing() bool {
	return len(o.lockAcquiredKeys) == 0 && o.scans == nil
}
