package engine

import (
	"context"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

// InnerRetry calls retry with a new owner, which it also returns. It exists only for the tests.
func (db *DB) InnerRetry(ctx context.Context, run func(*lock.Owner) (retryWith []lock.Claim, err error)) (*lock.Owner, error) {
	firstOwner := db.locks.NewOwner(lock.Waiting)
	err := db.retry(ctx, firstOwner, func(owner *lock.Owner) outcome {
		retryWith, err := run(owner)
		return outcome{err: err, retryWith: retryWith}
	})
	return firstOwner, err
}

// InnerAcquire takes a lock for an owner, as an attempt may.
func (db *DB) InnerAcquire(owner *lock.Owner, claim lock.Claim) error {
	return db.locks.Acquire(context.Background(), owner, claim)
}
