package engine

import (
	"context"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// OptimisticTxn is a transaction under optimistic concurrency control (OCC). It
// reads from a snapshot, takes no locks while it runs, and notes what it reads.
//
// Commit then validates it: it checks that nothing that was read has changed. If
// nothing has, the result is the same as if the whole transaction had run at the
// instant of its commit.
//
// Every transaction must end with Commit or Rollback. It is for one goroutine at a time.
type OptimisticTxn struct {
	db       *DB
	ctx      context.Context
	owner    *lock.Owner
	snapshot *Snapshot
	reads    readSet
	buffer   writeBuffer
	ended    bool

	// retryWith is nil unless Commit has lost to another transaction. It then lists
	// the locks that a retry should take first.
	retryWith []lock.Claim
}

// Commit makes all the writes take effect together, as durably as a Put. Whatever
// it returns, the transaction is over.
//
// Commit returns ErrConflict if something that was read has changed, or if an open
// transaction that uses locks is in the commit's way.
func (t *OptimisticTxn) Commit() error {
	defer t.end()
	if err := t.checkUsable(); err != nil {
		return err
	}
	writes := t.buffer.writes()
	if len(writes) == 0 {
		// It has only read, so it is as if it had run when its snapshot was taken.
		return nil
	}

	defer t.db.locks.ReleaseAllLocks(t.owner)
	if err := t.lockAndValidate(writes); err != nil {
		return err
	}
	return t.db.commits.submit(t.db.newCommit(writes, WriteOptions{}))
}

// end ends the transaction, and lets go of all that it holds. It may be called more than once.
func (t *OptimisticTxn) end() {
	t.ended = true
	t.reads = readSet{}
	t.buffer = writeBuffer{}
	t.snapshot.Release()
}
