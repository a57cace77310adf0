package engine

import (
	"errors"
	"fmt"
)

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
	return db.status.failure()
}
