package lock

import (
	"errors"
	"fmt"
)

// ErrConflict means that a transaction was rolled back to keep the others
// right. The three errors after it all match it.
var (
	ErrConflict     = errors.New("conflict")
	ErrLockConflict = fmt.Errorf("lock %w", ErrConflict)
	ErrDeadlock     = fmt.Errorf("%w by deadlock", ErrConflict)
	ErrLockTimeout  = fmt.Errorf("%w by lock timeout", ErrConflict)
)

// ConflictError says which lock could not be had, and why.
type ConflictError struct {
	Err    error // one of the three
	Claim  Claim
	Holder Party   // who has the lock, is ahead in the queue for it, or holds up those who are
	Cycle  []Party // in a deadlock: the victim, the one it waits for, and so on round
}

func (r *request) conflict(err error, holder *Owner) *ConflictError {
	return &ConflictError{Err: err, Claim: r.claim, Holder: holder.Party}
}

func (e *ConflictError) Unwrap() error { return e.Err }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%v: %s; rolled back, so run it again", e.Err, e.Describe(Party.String))
}

// Describe gives the cause, with the caller's own names for the parties.
func (e *ConflictError) Describe(name func(Party) string) string {
	text := fmt.Sprintf("%s is in the way on %v", name(e.Holder), e.Claim)
	if len(e.Cycle) > 0 {
		text += ": " + name(e.Cycle[0])
		for _, p := range e.Cycle[1:] {
			text += " waits for " + name(p) + ", which"
		}
		text += " waits for " + name(e.Cycle[0])
	}
	return text
}
