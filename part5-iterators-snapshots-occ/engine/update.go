package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

// Update runs fn in a waiting transaction and commits it, unless fn returns an
// error. After a conflict it runs fn again, until ctx ends. So fn must have no
// effect outside the transaction, and must not write through the DB itself.
func (db *DB) Update(ctx context.Context, fn func(*LockingTxn) error) error {
	return retry(ctx, func() error {
		txn := db.BeginWaiting(ctx)
		defer txn.Rollback()
		if err := fn(txn); err != nil {
			return err
		}
		return txn.Commit()
	})
}

// retry repeats attempt until it ends in anything but a conflict. The pauses
// grow and are random, so that rivals stop colliding in step.
func retry(ctx context.Context, attempt func() error) error {
	for pause := 20 * time.Microsecond; ctx.Err() == nil; pause = min(2*pause, 20*time.Millisecond) {
		if err := attempt(); !errors.Is(err, ErrConflict) {
			return err
		}
		select {
		case <-time.After(rand.N(pause)):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
