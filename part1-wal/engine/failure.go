package engine

import "fmt"

// fail stops all writing until the next Open, and returns the reason.
//
// After a failed write or sync, nobody knows what the file holds. Carrying on
// would put acknowledged records behind a hole, where recovery cannot get them.
func (db *DB) fail(cause error) error {
	db.failed = fmt.Errorf("%w; no more writes until the cause is mended and the database reopened", cause)
	return db.failed
}

// writable returns the reason why the DB takes no writes, if there is one.
func (db *DB) writable() error {
	if db.closed {
		return ErrClosed
	}
	if db.opts.ReadOnly {
		return ErrReadOnly
	}
	return db.failed
}
