package engine

import (
	"context"
	"fmt"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// LockingTxn is a transaction under strict two-phase locking. It locks each
// key before it touches it, and keeps every lock until it ends.
//
// A call that cannot get its lock rolls the transaction back. Every
// transaction must end with Commit or Rollback, and is for one goroutine at a time.
type LockingTxn struct {
	db     *DB
	ctx    context.Context
	owner  *lock.Owner
	buffer writeBuffer
	done   error // set once it has ended
}

// Begin starts a transaction that never waits: if a lock is taken, it fails
// at once with ErrLockConflict.
func (db *DB) Begin() *LockingTxn {
	return &LockingTxn{db: db, ctx: context.Background(), owner: db.locks.NewOwner(lock.NoWait)}
}

// BeginWaiting starts a transaction that queues for its locks. A wait can end
// in ErrDeadlock, ErrLockTimeout, or the error of ctx. Once ctx has ended, the
// transaction's next call rolls it back, even if that call is Commit.
func (db *DB) BeginWaiting(ctx context.Context) *LockingTxn {
	return &LockingTxn{db: db, ctx: ctx, owner: db.locks.NewOwner(lock.Waiting)}
}

// ID is the number by which errors, Locks and OnWait name the transaction.
func (t *LockingTxn) ID() uint64 { return t.owner.ID }

// Get reads a key under a shared lock. It sees the transaction's own writes.
func (t *LockingTxn) Get(key []byte) ([]byte, error) { return t.read(key, lock.Shared) }

// GetForUpdate is Get under an exclusive lock. Two transactions that both
// read a key in order to write it then take turns, where with Get they would
// deadlock.
func (t *LockingTxn) GetForUpdate(key []byte) ([]byte, error) { return t.read(key, lock.Exclusive) }

func (t *LockingTxn) read(key []byte, mode lock.Mode) ([]byte, error) {
	if err := t.usable(); err != nil {
		return nil, err
	}
	if err := checkKey(key); err != nil {
		return nil, err
	}
	if t.buffer.has(key) {
		return t.buffer.get(key)
	}
	// Lock first: a value read before the lock could be stale by the time it is granted.
	if err := t.lock(lock.Claim{Key: string(key), Mode: mode}); err != nil {
		return nil, err
	}
	return t.db.Get(key)
}

// Put sets a key when the transaction commits.
func (t *LockingTxn) Put(key, value []byte) error {
	return t.write(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete removes a key when the transaction commits.
func (t *LockingTxn) Delete(key []byte) error {
	return t.write(record.Write{Kind: record.Delete, Key: key})
}

func (t *LockingTxn) write(w record.Write) error {
	if err := t.usable(); err != nil {
		return err
	}
	if err := t.buffer.check(w); err != nil {
		return err
	}
	if err := t.lock(lock.Claim{Key: string(w.Key), Mode: lock.Exclusive}); err != nil {
		return err
	}
	t.buffer.add(w)
	return nil
}

// Commit makes all the writes take effect together, as durably as a Put.
// Whatever it returns, the transaction is over and its locks are gone.
func (t *LockingTxn) Commit() error {
	// Deferred, so the locks go last. Sooner, and the next holder would read
	// the state from before these writes.
	defer t.end(ErrTxnDone)
	if err := t.usable(); err != nil {
		return err
	}
	writes := t.buffer.writes()
	if len(writes) == 0 {
		return nil
	}
	t.owner.MarkCommitting()
	return t.db.commit(record.AppendTransaction(nil, writes), writes, WriteOptions{})
}

// Rollback forgets the writes and releases the locks. After the end it does
// nothing, so it can be deferred.
func (t *LockingTxn) Rollback() { t.end(ErrTxnDone) }

func (t *LockingTxn) lock(claim lock.Claim) error {
	err := t.db.locks.Acquire(t.ctx, t.owner, claim)
	if err != nil {
		// Later calls repeat the cause, so that even a caller who overlooked
		// this error learns from Commit that it should retry.
		t.end(fmt.Errorf("%w: %w", ErrTxnDone, err))
	}
	return err
}

func (t *LockingTxn) end(done error) {
	if t.done == nil {
		t.done = done
		t.buffer = writeBuffer{}
		t.db.locks.ReleaseAllLocks(t.owner)
	}
}

// usable returns the reason why the transaction cannot go on, if there is one.
func (t *LockingTxn) usable() error {
	if t.db.closed.Load() {
		return ErrClosed
	}
	if t.done == nil && t.ctx.Err() != nil {
		t.end(fmt.Errorf("%w: %w", ErrTxnDone, t.ctx.Err()))
	}
	return t.done
}
