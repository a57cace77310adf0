package engine

import (
	"context"
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// OptimisticTxn is a transaction that hopes for the best. It reads from a
// snapshot, locks nothing, and notes what it has read. Commit then checks that
// none of that has changed. If so, the transaction could as well have done
// everything at the moment of its commit.
//
// Every transaction must end with Commit or Rollback, and is for one goroutine at a time.
type OptimisticTxn struct {
	db       *DB
	ctx      context.Context
	snapshot *Snapshot
	owner    *lock.Owner
	reads    readSet
	buffer   writeBuffer
	open     openIterators
	done     error // set once it has ended

	lost []lock.Claim // what it read and wrote, if its commit lost to another
}

// BeginOptimistic starts an optimistic transaction at the present moment.
func (db *DB) BeginOptimistic() *OptimisticTxn {
	return db.beginOptimistic(context.Background(), db.locks.NewOwner(lock.Optimistic))
}

func (db *DB) beginOptimistic(ctx context.Context, owner *lock.Owner) *OptimisticTxn {
	return &OptimisticTxn{db: db, ctx: ctx, snapshot: db.GetSnapshot(), owner: owner}
}

// UpdateOptimistic is Update with an optimistic transaction.
//
// Only the first attempt is wholly optimistic. A later one first waits for locks
// on what the earlier ones read and wrote, so those keys cannot change under it
// again. Without that, a long transaction would lose to short ones for ever.
func (db *DB) UpdateOptimistic(ctx context.Context, fn func(*OptimisticTxn) error) error {
	first := db.locks.NewOwner(lock.Optimistic)
	return db.retry(ctx, first, func(owner *lock.Owner) ([]lock.Claim, error) {
		txn := db.beginOptimistic(ctx, owner)
		defer txn.Rollback()
		err := fn(txn)
		if err == nil {
			err = txn.Commit()
		}
		return txn.lost, err
	})
}

// ID is the number by which errors, Locks and OnWait name the transaction.
func (t *OptimisticTxn) ID() uint64 { return t.owner.ID }

// Get reads a key from the snapshot, or from the transaction's own writes.
func (t *OptimisticTxn) Get(key []byte) ([]byte, error) {
	if err := t.usable(); err != nil {
		return nil, err
	}
	if err := checkKey(key); err != nil {
		return nil, err
	}
	if t.buffer.has(key) {
		return t.buffer.get(key)
	}
	t.reads.addKey(key)
	return t.snapshot.Get(key)
}

// NewIterator is Snapshot.NewIterator, with the transaction's writes so far on
// top. All that the iterator passes over counts as read, the gaps too.
func (t *OptimisticTxn) NewIterator(lower, upper []byte) *DBIter {
	if err := t.usable(); err != nil {
		return &DBIter{err: err}
	}
	it := t.db.newIterator(t.snapshot.acquireView, lower, upper, &t.buffer)
	it.trail = &trail{scanned: &t.reads.scanned}
	return t.open.add(it)
}

// Put sets a key when the transaction commits.
func (t *OptimisticTxn) Put(key, value []byte) error {
	return t.write(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete removes a key when the transaction commits.
func (t *OptimisticTxn) Delete(key []byte) error {
	return t.write(record.Write{Kind: record.Delete, Key: key})
}

func (t *OptimisticTxn) write(w record.Write) error {
	if err := t.usable(); err != nil {
		return err
	}
	if err := t.buffer.check(w); err != nil {
		return err
	}
	t.buffer.add(w)
	return nil
}

// Commit makes all the writes take effect together, as durably as a Put. It
// gives ErrConflict if something that was read has changed, or if an open
// locking transaction is in the way; a retry by UpdateOptimistic waits for that
// one instead. Whatever it returns, the transaction is over.
func (t *OptimisticTxn) Commit() error {
	defer t.Rollback()
	if err := t.usable(); err != nil {
		return err
	}
	writes := t.buffer.writes()
	if len(writes) == 0 {
		return nil // it takes its place in the serial order at its snapshot
	}

	t.open.close(ErrTxnDone) // which adds what they have passed over to the reads

	// Locks on the reads as well as the writes, or they could change between
	// the check and the commit.
	reads := t.reads.claims()
	claims := lock.InOrder(append(claimsFor(writes), reads...))
	t.owner.MarkCommitting()
	defer t.db.locks.ReleaseAllLocks(t.owner)
	err := t.db.locks.Acquire(t.ctx, t.owner, claims...)
	if err == nil {
		err = t.db.validate(reads, t.snapshot.moment)
	}
	if errors.Is(err, ErrConflict) && !errors.Is(err, ErrLockTimeout) {
		t.lost = claims
	}
	if err != nil {
		return err
	}
	return t.db.commit(record.AppendTransaction(nil, writes), writes, WriteOptions{})
}

// Rollback forgets the writes and releases the snapshot. After the end it does
// nothing, so it can be deferred.
func (t *OptimisticTxn) Rollback() {
	t.open.close(ErrTxnDone)
	t.done = ErrTxnDone
	t.reads = readSet{}
	t.buffer = writeBuffer{}
	t.snapshot.Release()
}

func (t *OptimisticTxn) usable() error {
	if t.db.closed.Load() {
		return ErrClosed
	}
	if t.done != nil {
		return t.done
	}
	return t.ctx.Err()
}
