package engine

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// Update runs fn in a waiting transaction. It commits the transaction if fn
// returns nil, and rolls it back otherwise.
//
// If the transaction is a deadlock's victim, Update runs fn again, whatever fn
// has returned. So fn must have no effect outside the transaction.
//
// Update returns any other error, including ErrLockTimeout. Beware that fn can get in
// its own way. If it reads a key through the transaction and then writes it with
// DB.Put, the Put waits for the transaction's lock until it times out.
func (db *DB) Update(ctx context.Context, fn func(*LockingTxn) error) error {
	firstOwner := db.locks.NewOwner(lock.Waiting)
	return db.retry(ctx, firstOwner, func(owner *lock.Owner) outcome {
		txn := &LockingTxn{db: db, ctx: ctx, owner: owner}
		defer txn.Rollback()
		err := fn(txn)
		if err == nil {
			err = txn.Commit()
		}
		// ClaimsAtDeadlock is nil unless we were a deadlock's victim. Only then do we retry.
		return outcome{err: err, retryWith: owner.ClaimsAtDeadlock()}
	})
}

// An attempt runs a transaction once, with the given owner for its locks.
type attempt func(owner *lock.Owner) outcome

// An outcome says how an attempt has ended.
type outcome struct {
	err error
	// retryWith is nil if err is the final result. Otherwise the attempt has lost
	// to another transaction, and these are the locks that it needed.
	retryWith []lock.Claim
}

// retry repeats an attempt until it no longer loses to another transaction.
//
// A retry that started from nothing would run the same race again. On a busy key,
// nearly everybody would lose nearly every time. So each retry first takes, in key
// order, all the locks that the earlier attempts needed. For those keys it no
// longer races. It takes its turn in their wait queues.
func (db *DB) retry(ctx context.Context, owner *lock.Owner, run attempt) error {
	var claims []lock.Claim
	for {
		result := db.lockAndRun(ctx, owner, claims, run)
		if result.retryWith == nil {
			return result.err
		}
		claims = append(claims, result.retryWith...)
		claims = lock.InOrder(claims)
		lock.MarkRangesForUpdate(claims)
		owner = owner.Retry()
		backOff()
	}
}

// lockAndRun takes the given locks, and then makes one attempt.
func (db *DB) lockAndRun(ctx context.Context, owner *lock.Owner, claims []lock.Claim, run attempt) outcome {
	if err := ctx.Err(); err != nil {
		return outcome{err: err}
	}
	defer db.locks.ReleaseAllLocks(owner)
	if err := db.locks.Acquire(ctx, owner, claims...); err != nil {
		return outcome{err: err, retryWith: owner.ClaimsAtDeadlock()}
	}
	return run(owner)
}

// backOff sleeps for a short, random time. This is an optimisation; see
// BenchmarkUpdateHotKeys. A loser who came straight back would only get in the
// way of the winner's next transaction.
func backOff() {
	const longest = 500 * time.Microsecond
	time.Sleep(rand.N(longest))
}
