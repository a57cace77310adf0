package engine

import (
	"context"
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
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
	db        *DB
	ctx       context.Context
	owner     *lock.Owner
	snapshot  *Snapshot
	reads     readSet
	buffer    writeBuffer
	iterators txnIterators
	ended     bool

	// retryWith is nil unless Commit has lost to another transaction. It then lists
	// the locks that a retry should take first.
	retryWith []lock.Claim
}

// BeginOptimistic starts an optimistic transaction, with a snapshot of the present.
func (db *DB) BeginOptimistic() *OptimisticTxn {
	owner := db.locks.NewOwner(lock.Optimistic)
	return db.beginOptimistic(context.Background(), owner)
}

// beginOptimistic takes the snapshot for a transaction whose commit will lock as owner.
func (db *DB) beginOptimistic(ctx context.Context, owner *lock.Owner) *OptimisticTxn {
	return &OptimisticTxn{db: db, ctx: ctx, owner: owner, snapshot: db.GetSnapshot()}
}

// UpdateOptimistic is like Update, but with an optimistic transaction. It runs fn
// again if the commit fails with any conflict other than ErrLockTimeout.
//
// Only the first attempt is wholly optimistic. A retry first locks all that the
// earlier attempts read and wrote, and waits for those locks as a LockingTxn would.
// Without that, a long transaction could lose to short ones for ever.
func (db *DB) UpdateOptimistic(ctx context.Context, fn func(*OptimisticTxn) error) error {
	firstOwner := db.locks.NewOwner(lock.Optimistic)
	return db.retry(ctx, firstOwner, func(owner *lock.Owner) outcome {
		txn := db.beginOptimistic(ctx, owner)
		defer txn.Rollback()
		err := fn(txn)
		if err == nil {
			err = txn.Commit()
		}
		return outcome{err: err, retryWith: txn.retryWith}
	})
}

// ID is the number by which errors, Locks and OnWait name the transaction.
func (t *OptimisticTxn) ID() uint64 { return t.owner.ID }

// Get reads a key from the snapshot, or from the transaction's own writes.
func (t *OptimisticTxn) Get(key []byte) ([]byte, error) {
	if err := t.checkUsable(); err != nil {
		return nil, err
	}
	if err := checkKey(key); err != nil {
		return nil, err
	}
	if t.buffer.has(key) {
		t.db.trace.readingOwnWrite(key)
		return t.buffer.get(key)
	}
	t.reads.addKey(key)
	return t.snapshot.Get(key)
}

// NewIterator is like Snapshot.NewIterator, but also shows the transaction's
// writes so far. The iterator starts unpositioned.
//
// All that the iterator passes over counts as read, including the gaps between keys.
func (t *OptimisticTxn) NewIterator(lower, upper []byte) *DBIter {
	if err := t.checkUsable(); err != nil {
		return failedIterator(err)
	}
	view, err := t.snapshot.acquireView()
	if err != nil {
		return failedIterator(err)
	}
	it := t.db.newIterator(view, lower, upper, &t.buffer)
	it.tracker = &scanTracker{reads: &t.reads}
	t.iterators.add(it)
	return it
}

// Put sets a key when the transaction commits.
func (t *OptimisticTxn) Put(key, value []byte) error {
	return t.write(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete removes a key when the transaction commits.
func (t *OptimisticTxn) Delete(key []byte) error {
	return t.write(record.Write{Kind: record.Delete, Key: key})
}

// write buffers w, and takes no lock. If w is past a limit, it is refused and the transaction goes on.
func (t *OptimisticTxn) write(w record.Write) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if err := t.buffer.check(w); err != nil {
		return err
	}
	t.buffer.add(w)
	t.db.trace.buffered(w)
	return nil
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

	// An iterator adds its last range to the read set when it is released.
	t.iterators.releaseAll(ErrTxnDone)

	defer t.db.locks.ReleaseAllLocks(t.owner)
	if err := t.lockAndValidate(writes); err != nil {
		return err
	}
	return t.db.commits.submit(t.db.newCommit(writes, WriteOptions{}))
}

// lockAndValidate locks all that the transaction has read and written, and then
// checks that the reads are still up to date. The locks keep them so until the
// commit is done. If the transaction has lost to another, it sets retryWith.
func (t *OptimisticTxn) lockAndValidate(writes []record.Write) error {
	readClaims := t.reads.claims()
	allClaims := append(exclusiveClaims(writes), readClaims...)
	allClaims = lock.InOrder(allClaims)

	t.owner.MarkCommitting()
	err := t.db.locks.Acquire(t.ctx, t.owner, allClaims...)
	if err == nil {
		err = t.db.validate(readClaims, t.snapshot.seq)
		t.db.trace.validated(readClaims, t.snapshot.seq, err)
	}

	// Any conflict is worth a retry, except a timeout, which would only happen again.
	if errors.Is(err, ErrConflict) && !errors.Is(err, ErrLockTimeout) {
		t.retryWith = allClaims
	}
	return err
}

// Rollback forgets the writes and releases the snapshot. If the transaction is
// over already, Rollback does nothing, so it can be deferred.
func (t *OptimisticTxn) Rollback() {
	t.end()
}

// end ends the transaction, and lets go of all that it holds. It may be called more than once.
func (t *OptimisticTxn) end() {
	t.ended = true
	t.iterators.releaseAll(ErrTxnDone)
	t.reads = readSet{}
	t.buffer = writeBuffer{}
	t.snapshot.Release()
}

// checkUsable returns the reason why the transaction cannot go on, or nil if it can.
func (t *OptimisticTxn) checkUsable() error {
	if err := t.db.status.checkOpen(); err != nil {
		return err
	}
	if t.ended {
		return ErrTxnDone
	}
	return t.ctx.Err()
}
