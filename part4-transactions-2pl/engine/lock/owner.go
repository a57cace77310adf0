package lock

import "fmt"

// Kind says what an owner is, and so what it does when it cannot have a lock.
type Kind int

const (
	// Impatient is a transaction that fails at once. It cannot deadlock, but
	// two of them can keep failing each other.
	Impatient Kind = iota
	// Patient is a transaction that queues. It may be a deadlock's victim.
	Patient
	// PlainWrite is a write outside any transaction. It queues, holding
	// nothing, and is committing from the moment it has its locks.
	PlainWrite
)

// Party is an owner as others see it.
type Party struct {
	ID   uint64
	Kind Kind
}

func (p Party) isTransaction() bool { return p.Kind == Impatient || p.Kind == Patient }

func (p Party) String() string {
	if p.isTransaction() {
		return fmt.Sprint("transaction ", p.ID)
	}
	return fmt.Sprint("write ", p.ID)
}

// Owner is somebody who takes locks. Only one goroutine at a time may act for it.
type Owner struct {
	Party

	// The manager's mutex guards the rest.
	lockAcquiredKeys []string  // so that releasing need not search the table
	few              [2]string // room for that list, which is mostly short
	waiting          *request
	committing       bool
}

// NewOwner returns an owner with a new ID and no locks.
func (m *TransactionManager) NewOwner(kind Kind) *Owner {
	o := &Owner{Party: Party{m.lastID.Add(1), kind}}
	o.lockAcquiredKeys = o.few[:0]
	return o
}

// isOpen reports whether o may keep its locks for as long as its user likes.
func (o *Owner) isOpen() bool { return o.isTransaction() && !o.committing }
