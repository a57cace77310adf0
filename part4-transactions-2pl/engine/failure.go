package engine

import (
	"errors"
	"fmt"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

// fail stops all writing until the next Open, and returns the reason.
//
// After a failed write or sync, nobody knows what the file holds. Carrying on
// would put acknowledged records behind a hole, where recovery cannot get them.
func (db *DB) fail(cause error) error {
	if errors.Is(cause, ErrClosed) {
		return cause // a job that Close cut short has not failed
	}
	err := fmt.Errorf("%w; no more writes until the cause is mended and the database reopened", cause)
	db.change(func() { db.failed.CompareAndSwap(nil, &err) })
	db.locks.Refuse(db.failure(), lock.Exclusive)
	return db.failure()
}

// failure returns the first reason that fail was given, or nil.
func (db *DB) failure() error {
	if err := db.failed.Load(); err != nil {
		return *err
	}
	return nil
}

// writable returns the reason why the DB takes no writes, if there is one.
func (db *DB) writable() error {
	if db.closed.Load() {
		return ErrClosed
	}
	if db.opts.ReadOnly {
		return ErrReadOnly
	}
	return db.failure()
}
