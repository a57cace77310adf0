package lock

import (
	"fmt"
	"sync/atomic"
)

// Kind says what an owner is, and so what it does when it cannot have a lock.
type Kind int

const (
	// NoWait is a transaction that fails at once. It cannot deadlock, but two
	// of them can keep failing each other.
	NoWait Kind = iota
	// Waiting is a transaction that queues. It may be a deadlock's victim.
	Waiting
	// PlainWrite is a write outside any transaction. It queues too. As a victim
	// it simply starts again, so its caller never hears of the deadlock.
	PlainWrite
	// Optimistic is an optimistic transaction's commit. It waits for those who
	// are committing, and fails at once if an open transaction is in the way.
	Optimistic
)

// Party is an owner as others see it. IDs count up, so a higher one is younger.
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
	committing atomic.Bool
	lost       []Claim // see Lost

	// The manager's mutex guards the rest.
	lockAcquiredKeys []string  // so that releasing need not search the table
	fewKeys          [2]string // room for that list, which is mostly short
	waiting          *request  // nil unless it is in a queue
	rangeState
}

// NewOwner returns an owner with a new ID and no locks.
func (m *TransactionManager) NewOwner(kind Kind) *Owner {
	o := &Owner{Party: Party{m.lastID.Add(1), kind}}
	o.lockAcquiredKeys = o.fewKeys[:0]
	return o
}

// Retry returns the owner for another attempt at o's transaction. It keeps the
// ID, and so the age: in time it is the oldest, which is never the victim.
func (o *Owner) Retry() *Owner {
	return &Owner{Party: Party{o.ID, Waiting}}
}

// Lost is the locks that o had, and the one that it wanted, when it became a
// deadlock's victim. It is nil if that has not happened.
func (o *Owner) Lost() []Claim { return o.lost }

// MarkCommitting notes that o's user is done with it. It will release its locks
// soon, so waiting for it needs no timeout.
func (o *Owner) MarkCommitting() { o.committing.Store(true) }

// isOpen reports whether o may keep its locks for as long as its user likes.
func (o *Owner) isOpen() bool {
	isTransaction := o.Kind == NoWait || o.Kind == Waiting
	return isTransaction && !o.committing.Load()
}

func (o *Owner) holdsNothing() bool { return len(o.lockAcquiredKeys) == 0 && o.scans == nil }
