package engine_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

// These tests call retry with attempts that only say that they have lost.

func TestRetryGoesOnWhileRetryWithIsNotNilAndKeepsTheStrongestClaims(t *testing.T) {
	attempts := []struct {
		startsWith []string
		retryWith  []lock.Claim
		err        error
	}{
		{nil, []lock.Claim{}, engine.ErrConflict},
		{nil, []lock.Claim{{Key: "c"}, {Key: "b", Mode: lock.Exclusive}}, nil},
		{[]string{"b exclusive", "c shared"}, []lock.Claim{{Key: "b"}, {Key: "a"}}, engine.ErrLockTimeout},
		{[]string{"a shared", "b exclusive", "c shared"}, []lock.Claim{{Key: "c", Mode: lock.Exclusive}}, engine.ErrDeadlock},
		{[]string{"a shared", "b exclusive", "c exclusive"}, nil, engine.ErrNotFound},
	}
	waittest.Bubble(t, func(t *testing.T) {
		var asked []string
		opts := manualWork
		opts.Trace = func(event engine.Event) {
			step, isLockEvent := event.(engine.LockEvent)
			if isLockEvent && step.Action == lock.Granted {
				asked = append(asked, step.Claim.Key+" "+step.Claim.Mode.String())
			}
		}
		db := newTestDB(t, opts)
		var owners []*lock.Owner

		firstOwner, err := db.InnerRetry(t.Context(), func(owner *lock.Owner) ([]lock.Claim, error) {
			require.Less(t, len(owners), len(attempts), "an outcome whose retryWith is nil must be the last")
			next := attempts[len(owners)]
			for _, earlier := range owners {
				require.NotSame(t, earlier, owner, "each retry must have a new owner, from Owner.Retry")
				require.Equal(t, earlier.Party, owner.Party, "a retry must keep its ID")
			}
			owners = append(owners, owner)
			require.Equal(t, next.startsWith, asked, "the locks that are taken before attempt %d, in their order", len(owners))
			db.requireLocks(next.startsWith, "an attempt must start with its own locks, and no others")

			require.NoError(t, db.InnerAcquire(owner, lock.Claim{Key: "left behind"}))
			asked = nil
			return next.retryWith, next.err
		})

		require.Len(t, owners, len(attempts), "only retryWith decides whether there is another attempt, even if it is empty")
		require.Same(t, firstOwner, owners[0], "the first attempt must have the owner that retry was given")
		require.Equal(t, engine.ErrNotFound, err, "retry must return the error of the last attempt")
		db.requireNoLocks()
	})
}

func TestEveryRetryPausesWithNoLocksAndThereIsNoLimit(t *testing.T) {
	const losses = 1500
	waittest.Bubble(t, func(t *testing.T) {
		var lockedAt time.Time
		var timeLocked time.Duration
		opts := manualWork
		opts.Trace = func(event engine.Event) {
			step, isLockEvent := event.(engine.LockEvent)
			if isLockEvent && step.Action == lock.Granted {
				lockedAt = time.Now()
			} else if isLockEvent {
				timeLocked += time.Since(lockedAt)
			}
		}
		db := newTestDB(t, opts)
		lastAttemptAt := time.Now()
		attempts := 0
		pauses := 0

		_, err := db.InnerRetry(t.Context(), func(*lock.Owner) ([]lock.Claim, error) {
			attempts++
			if time.Since(lastAttemptAt) > 0 {
				require.Greater(t, attempts, 1, "there must be no pause before the first attempt")
				pauses++
			}
			lastAttemptAt = time.Now()
			if attempts > losses {
				return nil, nil
			}
			return []lock.Claim{{Key: "a"}}, engine.ErrDeadlock
		})

		require.NoError(t, err, "retry has given up after %d attempts", attempts)
		require.Zero(t, time.Since(lastAttemptAt), "there must be no pause after the last attempt")
		require.Zero(t, timeLocked, "no lock may be held during a pause")
		// One pause in 500,000 has a length of zero.
		require.Greater(t, pauses, losses-10, "the pauses before %d retries", losses)
	})
}

func TestNoRetryStartsOnceTheContextHasEnded(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		// The context ends in the first attempt, or else in a pause.
		for _, timeInAttempt := range []time.Duration{time.Second, 0} {
			ctx, cancel := context.WithTimeoutCause(t.Context(), time.Nanosecond, errors.New("a cause, which is not ctx.Err()"))
			defer cancel()

			_, err := db.InnerRetry(ctx, func(*lock.Owner) ([]lock.Claim, error) {
				require.NoError(t, ctx.Err(), "no attempt may start once the context has ended, even if its locks are free")
				waittest.AdvanceClock(timeInAttempt)
				return []lock.Claim{{Key: "a"}}, engine.ErrDeadlock
			})

			require.ErrorIs(t, err, context.DeadlineExceeded, "retry must return ctx.Err()")
			db.requireNoLocks()
		}
	})
}

func TestAnAttemptThatSucceedsCountsEvenIfTheContextThenEnds(t *testing.T) {
	db := newTestDB(t, manualWork)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()

	_, err := db.InnerRetry(ctx, func(*lock.Owner) ([]lock.Claim, error) {
		cancel()
		return nil, nil
	})

	require.NoError(t, err, "the attempt has committed, so its caller must not hear of an error")
}

func TestAnAttemptThatPanicsLeavesNoKeyLocked(t *testing.T) {
	db := newTestDB(t, manualWork)
	retry := func() {
		_, _ = db.InnerRetry(t.Context(), func(owner *lock.Owner) ([]lock.Claim, error) {
			require.NoError(t, db.InnerAcquire(owner, lock.Claim{Key: "a"}))
			panic("in the attempt")
		})
	}

	require.PanicsWithValue(t, "in the attempt", retry, "the panic must reach the caller")

	db.requireNoLocks()
}

func TestARetryHasOneTimeoutForAllItsFirstLocks(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{ManualWork: true, LockTimeout: time.Minute})
		db.leaveWriteLock("z")
		db.startWrite(batchOfPuts("1", "a", "z"))

		// The retry waits for "a" until the batch gives up, and only then for "z".
		retry := waittest.Start(func() error {
			_, err := db.InnerRetry(t.Context(), func(*lock.Owner) ([]lock.Claim, error) {
				return []lock.Claim{{Key: "a"}, {Key: "z"}}, engine.ErrDeadlock
			})
			return err
		})
		waittest.AdvanceClock(time.Minute * 5 / 4)

		require.ErrorIs(t, retry.Result(), engine.ErrLockTimeout, "one transaction has been in the way for a timeout; all the claims must go to one Acquire")
	})
}
