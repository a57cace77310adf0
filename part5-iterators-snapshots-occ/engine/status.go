package engine

import (
	"errors"
	"fmt"
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// A status says whether the DB is closed, and whether a write has failed. It is
// safe for concurrent use.
type status struct {
	readOnly bool
	closed   atomic.Bool
	failed   atomic.Pointer[error]
}

// checkOpen returns ErrClosed if Close has been called.
func (s *status) checkOpen() error {
	if s.closed.Load() {
		return ErrClosed
	}
	return nil
}

// checkWritable returns the reason why the DB takes no writes, or nil if it does.
func (s *status) checkWritable() error {
	if err := s.checkOpen(); err != nil {
		return err
	}
	if s.readOnly {
		return ErrReadOnly
	}
	return s.failure()
}

// failure returns the error that has stopped all writing, or nil.
func (s *status) failure() error {
	stored := s.failed.Load()
	if stored == nil {
		return nil
	}
	return *stored
}

// setFailure stores err, unless an earlier failure is stored already.
func (s *status) setFailure(err error) {
	s.failed.CompareAndSwap(nil, &err)
}

// readError returns the error to report for a read that ended with err. Close
// shuts files that may be in use, so after Close any error becomes ErrClosed.
func (s *status) readError(err error) error {
	if err != nil && s.closed.Load() {
		return ErrClosed
	}
	return err
}

// fail stops all writing until the next Open. It returns the error that every
// write gets from now on.
//
// After a failed write or sync, the log may end in a half-written record. Recovery
// stops at such a record, so it would miss any that we added later.
func (db *DB) fail(cause error) error {
	if errors.Is(cause, ErrClosed) {
		return cause // Close has interrupted a job, which is not a failure.
	}
	err := fmt.Errorf("%w; no more writes until the cause is mended and the database reopened", cause)
	db.status.setFailure(err)
	db.tree.wakeAll()
	db.locks.Refuse(db.status.failure(), lock.Exclusive)
	return db.status.failure()
}
