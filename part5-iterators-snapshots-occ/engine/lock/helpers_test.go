package lock_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// Most of these tests run inside waittest.Bubble. There, synctest.Wait returns once
// every other goroutine is blocked, so a test can tell for certain who is waiting.
// The clock is simulated too, so even a long timeout takes no real time.
const timeout = time.Minute

// advanceClock moves the simulated clock on.
func advanceClock(duration time.Duration) {
	<-time.After(duration)
}

func shared(key string) lock.Claim {
	return lock.Claim{Key: key, Mode: lock.Shared}
}

func exclusive(key string) lock.Claim {
	return lock.Claim{Key: key, Mode: lock.Exclusive}
}

var errStillWaiting = errors.New("still waiting")

// A call is a call of Acquire on a goroutine of its own.
type call struct {
	returned chan struct{} // closed when Acquire returns
	err      error
}

// result lets every goroutine go as far as it can. It then returns the result of
// Acquire, or errStillWaiting if there is none yet.
func (c *call) result() error {
	synctest.Wait()
	select {
	case <-c.returned:
		return c.err
	default:
		return errStillWaiting
	}
}

// A testManager is a lock manager for use inside a bubble. Any calls that are
// still waiting when the test ends are cancelled.
type testManager struct {
	*lock.TransactionManager
	t *testing.T
}

func newTestManager(t *testing.T) testManager {
	return testManager{TransactionManager: lock.NewTransactionManager(timeout, nil), t: t}
}

// start calls Acquire on another goroutine.
func (m testManager) start(ctx context.Context, owner *lock.Owner, claims ...lock.Claim) *call {
	c := &call{returned: make(chan struct{})}
	go func() {
		c.err = m.Acquire(ctx, owner, claims...)
		close(c.returned)
	}()
	return c
}

// try is like Acquire, but returns errStillWaiting where Acquire would block.
func (m testManager) try(owner *lock.Owner, claims ...lock.Claim) error {
	return m.start(m.t.Context(), owner, claims...).result()
}

// startWaiting calls Acquire on another goroutine, and checks that it has to wait.
func (m testManager) startWaiting(owner *lock.Owner, claims ...lock.Claim) *call {
	m.t.Helper()
	c := m.start(m.t.Context(), owner, claims...)
	require.ErrorIs(m.t, c.result(), errStillWaiting, "%v must have to wait for %v", owner.Party, claims)
	return c
}

// newHolder returns a new owner that holds the given locks.
func (m testManager) newHolder(kind lock.Kind, claims ...lock.Claim) *lock.Owner {
	m.t.Helper()
	owner := m.NewOwner(kind)
	require.NoError(m.t, m.try(owner, claims...), "%v must get %v at once", owner.Party, claims)
	return owner
}

// requireHeld checks who holds which lock. Each is described like "a shared 1", where 1 is
// the holder's ID.
func (m testManager) requireHeld(want []string, promise string) {
	m.t.Helper()
	var held []string
	for _, holding := range m.Inspect().Held {
		held = append(held, fmt.Sprint(holding.Key, " ", holding.Mode, " ", holding.Holder.ID))
	}
	require.ElementsMatch(m.t, want, held, "%s\nwanted %q, and found %q", promise, want, held)
}

// conflictIn returns the details of an error, which must be a conflict of the given kind.
func conflictIn(t *testing.T, err, kind error) *lock.ConflictError {
	t.Helper()
	require.ErrorIs(t, err, kind)
	var conflict *lock.ConflictError
	require.ErrorAs(t, err, &conflict, "the error must be a *ConflictError")
	return conflict
}
