package engine

import (
	"context"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// lockForWrite takes an exclusive lock on each key that is to be written. It locks in key
// order, so that two batches cannot end up waiting for each other.
func (db *DB) lockForWrite(owner *lock.Owner, writes []record.Write) error {
	claims := lock.InOrder(exclusiveClaims(writes))
	return db.locks.Acquire(context.Background(), owner, claims...)
}
