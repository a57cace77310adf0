package engine

import (
	"context"
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// lockAndCommit commits writes that belong to no transaction. They need locks all
// the same. Otherwise they could change a key that a transaction has read and
// still relies on.
func (db *DB) lockAndCommit(c *commit) error {
	if err := db.status.checkWritable(); err != nil {
		return err
	}
	owner := db.locks.NewOwner(lock.PlainWrite)
	defer db.locks.ReleaseAllLocks(owner)
	if err := db.lockForWrite(owner, c.writes); err != nil {
		return err
	}
	return db.commits.submit(c)
}

// lockForWrite takes an exclusive lock on each key that is to be written.
//
// We lock in key order. But a transaction locks in any order, so we can deadlock with one.
// The lock manager then makes one of us fail. If that is us, we lose our locks and simply
// try again. That is safe, because we have read nothing that could have changed.
func (db *DB) lockForWrite(owner *lock.Owner, writes []record.Write) error {
	claims := lock.InOrder(exclusiveClaims(writes))
	for {
		err := db.locks.Acquire(context.Background(), owner, claims...)
		if !errors.Is(err, ErrDeadlock) {
			return err
		}
	}
}

// exclusiveClaims returns the locks that the writes need.
func exclusiveClaims(writes []record.Write) []lock.Claim {
	claims := make([]lock.Claim, len(writes))
	for i, w := range writes {
		claims[i] = lock.Claim{Key: string(w.Key), Mode: lock.Exclusive}
	}
	return claims
}
