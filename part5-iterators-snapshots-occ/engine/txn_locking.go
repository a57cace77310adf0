package engine

import (
	"context"
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// LockingTxn is a transaction under strict two-phase locking (2PL). It locks each
// key before it reads or writes it, and keeps every lock until it ends.
//
// A call that cannot get its lock rolls the transaction back.
//
// Every transaction must end with Commit or Rollback. It is for one goroutine at a time.
type LockingTxn struct {
	db        *DB
	ctx       context.Context
	owner     *lock.Owner
	buffer    writeBuffer
	iterators txnIterators

	// endErr is nil while the transaction is open. After that, every call returns it.
	endErr error
}

// Begin starts a no-wait transaction: if a lock is taken, the transaction fails
// at once with ErrLockConflict.
func (db *DB) Begin() *LockingTxn {
	owner := db.locks.NewOwner(lock.NoWait)
	return &LockingTxn{db: db, ctx: context.Background(), owner: owner}
}

// BeginWaiting starts a transaction that waits for its locks. A wait can end in
// ErrDeadlock, ErrLockTimeout, or the error of ctx. Once ctx has ended, the
// transaction's next call rolls it back, even if that call is Commit.
func (db *DB) BeginWaiting(ctx context.Context) *LockingTxn {
	owner := db.locks.NewOwner(lock.Waiting)
	return &LockingTxn{db: db, ctx: ctx, owner: owner}
}

// ID is the number by which errors, Locks and OnWait name the transaction.
func (t *LockingTxn) ID() uint64 { return t.owner.ID }

// Get reads a key under a shared lock. It sees the transaction's own writes.
func (t *LockingTxn) Get(key []byte) ([]byte, error) {
	return t.read(key, lock.Shared)
}

// GetForUpdate is like Get, but takes an exclusive lock. Use it for a key that
// you will write next.
//
// If two transactions both Get a key and then Put it, each waits for the other's
// shared lock, and they deadlock. With GetForUpdate, they take turns.
func (t *LockingTxn) GetForUpdate(key []byte) ([]byte, error) {
	return t.read(key, lock.Exclusive)
}

// read returns the transaction's own write to the key, if there is one. Otherwise it locks
// the key in the given mode, and reads it from the DB.
func (t *LockingTxn) read(key []byte, mode lock.Mode) ([]byte, error) {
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
	// We lock before we read. Otherwise the value could change while we wait for the lock.
	if err := t.acquire(lock.Claim{Key: string(key), Mode: mode}); err != nil {
		return nil, err
	}
	return t.db.Get(key)
}

// NewIterator is like DB.NewIterator, but also shows the transaction's writes so
// far. The iterator starts unpositioned.
//
// It locks the whole range at once, including the gaps between keys. Otherwise
// somebody could insert a new key, a phantom, into the range. If it cannot get
// the lock, the iterator's Err says why.
func (t *LockingTxn) NewIterator(lower, upper []byte) *DBIter {
	if err := t.checkUsable(); err != nil {
		return failedIterator(err)
	}
	if r, ok := ranges.New(lower, upper); ok {
		if err := t.acquire(lock.Claim{Range: &r, Mode: lock.Shared}); err != nil {
			return failedIterator(err)
		}
	}
	view, err := t.db.tree.acquireView()
	if err != nil {
		return failedIterator(err)
	}
	it := t.db.newIterator(view, lower, upper, &t.buffer)
	t.iterators.add(it)
	return it
}

// Put sets a key when the transaction commits.
func (t *LockingTxn) Put(key, value []byte) error {
	return t.write(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete removes a key when the transaction commits.
func (t *LockingTxn) Delete(key []byte) error {
	return t.write(record.Write{Kind: record.Delete, Key: key})
}

// write locks the key and buffers w. A write that is past a limit changes nothing.
func (t *LockingTxn) write(w record.Write) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if err := t.buffer.check(w); err != nil {
		return err
	}
	if err := t.acquire(lock.Claim{Key: string(w.Key), Mode: lock.Exclusive}); err != nil {
		return err
	}
	t.buffer.add(w)
	t.db.trace.buffered(w)
	return nil
}

// Commit makes all the writes take effect together, as durably as a Put.
// Whatever it returns, the transaction is over and its locks are released.
func (t *LockingTxn) Commit() error {
	// The locks are released last, when the writes are visible. Any sooner, and the
	// next transaction to lock one of our keys would read its old value.
	defer t.end(ErrTxnDone)

	if err := t.checkUsable(); err != nil {
		return err
	}
	writes := t.buffer.writes()
	if len(writes) == 0 {
		return nil
	}
	t.owner.MarkCommitting()
	return t.db.commits.submit(t.db.newCommit(writes, WriteOptions{}))
}

// Rollback forgets the writes and releases the locks. If the transaction is over
// already, Rollback does nothing, so it can be deferred.
func (t *LockingTxn) Rollback() {
	t.end(ErrTxnDone)
}

// acquire takes a lock, or else rolls the transaction back.
func (t *LockingTxn) acquire(claim lock.Claim) error {
	err := t.db.locks.Acquire(t.ctx, t.owner, claim)
	if err != nil {
		t.abort(err)
	}
	return err
}

// abort rolls the transaction back, and makes all later calls repeat the cause. A
// caller who has overlooked the first error still learns of it from Commit.
func (t *LockingTxn) abort(cause error) {
	t.end(fmt.Errorf("%w: %w", ErrTxnDone, cause))
}

// end ends the transaction, unless it has ended already.
func (t *LockingTxn) end(endErr error) {
	if t.endErr != nil {
		return
	}
	t.endErr = endErr
	t.buffer = writeBuffer{}
	t.db.locks.ReleaseAllLocks(t.owner)
	t.iterators.releaseAll(endErr)
}

// checkUsable returns the reason why the transaction cannot go on, or nil if it
// can. If the context has ended, it rolls the transaction back.
func (t *LockingTxn) checkUsable() error {
	if err := t.db.status.checkOpen(); err != nil {
		return err
	}
	if err := t.ctx.Err(); err != nil {
		t.abort(err)
	}
	return t.endErr
}
