package engine

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

// Update runs fn in a waiting transaction and commits it, unless fn returns an
// error. If the transaction is a deadlock's victim, Update runs fn again,
// whatever fn made of that error. So fn must have no effect outside the transaction.
//
// Any other error is returned. That includes ErrLockTimeout, which names who is
// in the way: a transaction that was left open, or this very one, if fn reads a
// key and then writes it through the DB itself.
func (db *DB) Update(ctx context.Context, fn func(*LockingTxn) error) error {
	first := db.locks.NewOwner(lock.Waiting)
	return db.retry(ctx, first, func(owner *lock.Owner) ([]lock.Claim, error) {
		txn := &LockingTxn{db: db, ctx: ctx, owner: owner}
		defer txn.Rollback()
		err := fn(txn)
		if err == nil {
			err = txn.Commit()
		}
		return owner.Lost(), err
	})
}

// An attempt runs a transaction once. If that lost to another one, it returns the
// locks that it needed. Otherwise it returns nil for them, and err is final.
type attempt func(owner *lock.Owner) (needed []lock.Claim, err error)

// maxBackoff bounds the random pause before a retry. A loser who came straight
// back would only get in the way of the winner's next transaction.
const maxBackoff = 500 * time.Microsecond

// retry repeats an attempt until it no longer loses.
//
// To start again from nothing would be to run the same race again, and on a busy
// key nearly everybody would lose nearly always. So each retry first locks all
// that the earlier attempts needed, in key order. For those keys it no longer
// races: it takes its turn in the queue.
func (db *DB) retry(ctx context.Context, owner *lock.Owner, run attempt) error {
	var known []lock.Claim
	for {
		needed, err := db.lockAndRun(ctx, owner, known, run)
		if needed == nil {
			return err
		}
		known = lock.InOrder(append(known, needed...))
		owner = owner.Retry()
		time.Sleep(rand.N(maxBackoff))
	}
}

// lockAndRun takes the known locks, and then makes one attempt.
func (db *DB) lockAndRun(ctx context.Context, owner *lock.Owner, known []lock.Claim, run attempt) ([]lock.Claim, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(known) > 0 {
		defer db.locks.ReleaseAllLocks(owner)
		if err := db.locks.Acquire(ctx, owner, known...); err != nil {
			return owner.Lost(), err
		}
	}
	return run(owner)
}
