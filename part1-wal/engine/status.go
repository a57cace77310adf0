package engine

import (
	"fmt"
	"sync/atomic"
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

// fail stops all writing until the next Open. It returns the error that every
// write gets from now on.
//
// After a failed write or sync, the log may end in a half-written record. Recovery
// stops at such a record, so it would miss any that we added later.
func (db *DB) fail(cause error) error {
	err := fmt.Errorf("%w; no more writes until the cause is mended and the database reopened", cause)
	db.status.setFailure(err)
	return db.status.failure()
}
