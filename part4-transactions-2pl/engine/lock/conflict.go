package lock

import (
	"errors"
	"fmt"
)

// ErrConflict means that a transaction was rolled back to keep the others correct.
// The three errors after it all match it.
var (
	ErrConflict     = errors.New("conflict")
	ErrLockConflict = fmt.Errorf("lock %w", ErrConflict)
	ErrDeadlock     = fmt.Errorf("%w by deadlock", ErrConflict)
	ErrLockTimeout  = fmt.Errorf("%w by lock timeout", ErrConflict)
)

// ConflictError says which lock could not be granted, and why.
type ConflictError struct {
	Err   error // ErrLockConflict, ErrDeadlock or ErrLockTimeout
	Claim Claim

	// Holder is whoever held the request up, directly or through others who were waiting.
	Holder Party
	// Cycle is set for a deadlock. It starts with the victim. Each party waits for
	// the next, and the last waits for the victim.
	Cycle []Party
}

// conflict returns the error for a request that fails because holder is in its way.
func (r *request) conflict(err error, holder *Owner) *ConflictError {
	return &ConflictError{Err: err, Claim: r.claim, Holder: holder.Party}
}

func (e *ConflictError) Unwrap() error { return e.Err }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%v: %s; rolled back, so run it again", e.Err, e.Describe(Party.String))
}

// Describe explains the conflict, with the caller's own names for the parties.
func (e *ConflictError) Describe(name func(Party) string) string {
	text := fmt.Sprintf("%s is in the way on %v", name(e.Holder), e.Claim)
	if len(e.Cycle) == 0 {
		return text
	}

	// This adds, for example, ": T2 waits for T1, which waits for T2".
	victim := name(e.Cycle[0])
	text += ": " + victim
	for _, party := range e.Cycle[1:] {
		text += " waits for " + name(party) + ", which"
	}
	return text + " waits for " + victim
}
