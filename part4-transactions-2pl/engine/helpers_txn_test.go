package engine_test

import (
	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

// A readWriter is the part of a transaction that reads and writes single keys.
type readWriter interface {
	getter
	writer
}

// leaveReadLock begins a transaction, takes a shared lock on an absent key, and
// leaves the transaction open, as a program that forgot to end it would.
func (db *testDB) leaveReadLock(key string) {
	db.t.Helper()
	txn := db.Begin()
	requireAbsent(db.t, txn, key)
}

// leaveWriteLock is leaveReadLock with an exclusive lock.
func (db *testDB) leaveWriteLock(key string) {
	db.t.Helper()
	txn := db.Begin()
	put(db.t, txn, key, "uncommitted")
}

// requireNoLocks checks that nobody holds a lock or waits for one.
func (db *testDB) requireNoLocks() {
	db.t.Helper()
	locks, err := db.Locks()
	require.NoError(db.t, err, "Locks")
	require.Zero(db.t, locks, "every lock must have been released")
}

// requireLocks checks which locks are held. Each is described like "a shared", in key order.
func (db *testDB) requireLocks(want []string, promise string) {
	db.t.Helper()
	require.Equal(db.t, want, db.heldLocks(), promise)
}

func (db *testDB) heldLocks() []string {
	locks, _ := db.Locks() // A closed DB has no locks.
	var held []string
	for _, holding := range locks.Held {
		held = append(held, holding.Key+" "+holding.Mode.String())
	}
	return held
}

// traceLockingSteps returns options with a trace, which notes the steps whose order
// matters to two-phase locking.
func traceLockingSteps(steps *[]string) engine.Options {
	lockSteps := map[lock.Action]string{lock.Granted: "lock", lock.Denied: "deny", lock.Released: "unlock"}
	opts := manualWork
	opts.Trace = func(event engine.Event) {
		switch event := event.(type) {
		case engine.LockEvent:
			*steps = append(*steps, lockSteps[event.Action])
		case engine.ReadEvent:
			*steps = append(*steps, "read")
		case engine.BufferEvent:
			*steps = append(*steps, "buffer")
		case engine.OwnReadEvent:
			*steps = append(*steps, "read own write")
		case engine.PublishEvent:
			*steps = append(*steps, "publish")
		}
	}
	return opts
}
