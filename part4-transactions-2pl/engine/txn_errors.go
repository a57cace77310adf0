package engine

import (
	"errors"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

// Errors of transactions, to test for with errors.Is.
var (
	// ErrTxnDone is the answer to any use of a transaction after its end.
	ErrTxnDone = errors.New("the transaction is over")
	// ErrConflict means that the transaction or write has had no effect, and can be run
	// again. The three errors below match it too. They name the lock, and who was in the way.
	ErrConflict = lock.ErrConflict
	// ErrLockConflict means that a transaction which does not wait found a lock taken.
	ErrLockConflict = lock.ErrLockConflict
	// ErrDeadlock means that transactions were waiting for each other in a cycle,
	// and that this one was chosen to give way.
	ErrDeadlock = lock.ErrDeadlock
	// ErrLockTimeout means that one open transaction was in the way for about
	// Options.LockTimeout.
	ErrLockTimeout = lock.ErrLockTimeout
)
