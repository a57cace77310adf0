package engine_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestUpdateCommitsIfItsFunctionReturnsNil(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)

		attempts, err := db.countedUpdate(increment("counter"))

		require.NoError(t, err)
		require.Equal(t, 1, attempts, "a transaction that meets nobody must run once")
		requireValue(t, db, "counter", "1")
		db.requireNoLocks()
	})
}

func TestUpdateRollsBackOnAnErrorOrAPanic(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		errChangedMind := errors.New("changed my mind")
		var used readWriter

		_, err := db.countedUpdate(func(txn readWriter) error {
			used = txn
			put(t, txn, "a", "1")
			return errChangedMind
		})
		require.ErrorIs(t, err, errChangedMind, "Update must return its function's error")
		require.ErrorIs(t, used.Delete([]byte("a")), engine.ErrTxnDone, "an error must end the transaction")

		updateThatPanics := func() {
			_, _ = db.countedUpdate(func(txn readWriter) error {
				used = txn
				put(t, txn, "a", "1")
				panic(errChangedMind)
			})
		}
		require.PanicsWithValue(t, errChangedMind, updateThatPanics, "the panic must reach the caller of Update")
		require.ErrorIs(t, used.Delete([]byte("a")), engine.ErrTxnDone, "a panic must end the transaction")

		db.requireNoLocks()
		requireAbsent(t, db, "a", "neither transaction may commit")
	})
}

func TestUpdateReturnsTheErrorOfItsCommit(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)

		attempts, err := db.countedUpdate(increment("counter"))
		require.ErrorIs(t, err, simdisk.ErrIO, "Update must report a failed commit")
		require.Equal(t, 1, attempts, "the record may have reached the disk, so Update must not run again")

		_ = db.Close() // Close reports the failure too.
		_, err = db.countedUpdate(func(readWriter) error { return nil })
		require.ErrorIs(t, err, engine.ErrClosed, "Update must refuse a closed DB, even with nothing to write")
	})
}

func TestUpdateEndsWithItsContext(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")
		ctx, cancel := context.WithCancel(t.Context())
		attempts := 0
		update := func() error {
			return db.Update(ctx, func(txn *engine.LockingTxn) error {
				attempts++
				return txn.Delete([]byte("a"))
			})
		}

		waiter := waittest.Start(update)
		require.ErrorIs(t, waiter.Result(), waittest.ErrStillWaiting, "Update's transaction must wait for its locks")
		cancel()
		require.ErrorIs(t, waiter.Result(), context.Canceled, "the wait must end with the context")

		require.ErrorIs(t, update(), context.Canceled, "Update with a context that has ended already")
		require.Equal(t, 1, attempts, "Update must not run its function once the context has ended")
	})
}

func TestUpdateRetriesAVictimWhateverItsFunctionMadeOfTheError(t *testing.T) {
	for _, replacement := range []error{engine.ErrDeadlock, errors.New("something went wrong"), nil} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			older := db.BeginWaiting(t.Context())
			requireAbsent(t, older, "counter")

			// This Update reads the counter too, and then waits to write it.
			incrementCounter := increment("counter")
			update := waittest.Start(func() error {
				return db.Update(t.Context(), func(txn *engine.LockingTxn) error {
					if err := incrementCounter(txn); err != nil {
						return replacement
					}
					return nil
				})
			})
			winDeadlock(t, older, "counter", "10")
			require.NoError(t, older.Commit())

			require.NoError(t, update.Wait(), "Update must run a victim again whose function has returned %v", replacement)
			requireValue(t, db, "counter", "11", "the retry must read what the older transaction wrote")
		})
	}
}

func TestEachAttemptIsANewWaitingTransactionWithTheContextOfUpdate(t *testing.T) {
	for _, cancelsRetry := range []bool{false, true} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			older := db.BeginWaiting(t.Context())
			put(t, older, "b", "older")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			attempts := 0
			update := waittest.Start(func() error {
				return db.Update(ctx, func(txn *engine.LockingTxn) error {
					attempts++
					_ = txn.Put([]byte(fmt.Sprint("attempt ", attempts)), nil)
					err := txn.Delete([]byte("b"))
					if cancelsRetry && attempts == 2 {
						cancel()
					}
					return err
				})
			})
			require.Equal(t, lock.Waiting, db.onlyWaiter().Party.Kind, "the kind of Update's owner")

			winDeadlock(t, older, "attempt 1", "older")
			older.Rollback()

			if cancelsRetry {
				require.ErrorIs(t, update.Wait(), context.Canceled, "the context has ended before the retry's commit")
				requireAbsent(t, db, "attempt 2", "a cancelled retry must not commit")
			} else {
				require.NoError(t, update.Wait())
				requireValue(t, db, "attempt 2", "")
			}
			requireAbsent(t, db, "attempt 1", "the writes of a lost attempt must be forgotten")
		})
	}
}

func TestAVictimThatPanicsIsNotRunAgain(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		older := db.BeginWaiting(t.Context())
		put(t, older, "b", "older")
		update := func() {
			_, _ = db.countedUpdate(func(txn readWriter) error {
				put(t, txn, "a", "younger")
				startTxnPut(older, "a", "older")
				panic(txn.Delete([]byte("b")))
			})
		}

		require.Panics(t, update, "a panic must go on, even if a deadlock has caused it")
	})
}

func TestUpdateDoesNotReportSuccessForATransactionThatWasRolledBack(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")

		attempts, err := db.countedUpdate(func(txn readWriter) error {
			_ = txn.Delete([]byte("a"))
			return nil
		})
		require.ErrorIs(t, err, engine.ErrLockTimeout, "the function has swallowed a timeout, so the commit must report it")
		require.Equal(t, 1, attempts, "Update must not retry after a timeout")

		err = db.Update(t.Context(), func(txn *engine.LockingTxn) error {
			txn.Rollback()
			return nil
		})
		require.ErrorIs(t, err, engine.ErrTxnDone, "the function has rolled back, so the commit must fail")
	})
}

var errUpdatePanicked = errors.New("a panic in Update")

// A lostRace is an Update that has been a deadlock's victim, and whose retry is waiting.
type lostRace struct {
	winner *engine.LockingTxn
	update *waittest.Call

	// For each run of the function, these have the transaction's ID and the locks at its start.
	ids          []uint64
	locksAtStart [][]string
}

// loseRace starts an Update that reads "z", writes "a" and writes "m". An older transaction
// holds "m", and then takes "z" from it.
func loseRace(ctx context.Context, db *testDB) *lostRace {
	db.t.Helper()
	race := &lostRace{winner: db.BeginWaiting(db.t.Context())}
	put(db.t, race.winner, "m", "winner")
	race.update = waittest.Start(func() (err error) {
		defer func() {
			cause := recover()
			if cause != nil {
				err = fmt.Errorf("%w: %v", errUpdatePanicked, cause)
			}
		}()
		return db.Update(ctx, func(txn *engine.LockingTxn) error {
			race.ids = append(race.ids, txn.ID())
			race.locksAtStart = append(race.locksAtStart, db.heldLocks())
			_, _ = txn.Get([]byte("z"))
			_ = txn.Put([]byte("a"), []byte("retry"))
			return txn.Put([]byte("m"), []byte("retry"))
		})
	})
	winDeadlock(db.t, race.winner, "z", "winner")

	waittest.AdvanceClock(time.Second) // This is longer than any pause before a retry.
	require.ErrorIs(db.t, race.update.Result(), waittest.ErrStillWaiting, "the retry must wait for the winner")
	return race
}

func TestARetryFirstTakesInKeyOrderTheLocksThatItNeeded(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		race := loseRace(t.Context(), db)
		require.Len(t, race.ids, 1, "the function must not run again before the retry has its locks")
		require.Equal(t, "m", db.onlyWaiter().Key, `a retry that needs "z", "a" and "m" must get "a", and then wait for "m"`)

		require.NoError(t, race.winner.Commit())
		require.NoError(t, race.update.Wait())

		require.Len(t, race.ids, 2, "the function must have run twice")
		want := []string{"a exclusive", "m exclusive", "z shared"}
		require.Equal(t, want, race.locksAtStart[1], "the retry must start with each lock in the mode that it needed")
		require.Equal(t, race.ids[0], race.ids[1], "a retry must keep its ID, which is its age")
		db.requireNoLocks()
	})
}

func TestARetryThatLosesWhileTakingItsLocksForgetsNoneOfThem(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		race := loseRace(t.Context(), db)

		// The retry holds "a" and waits for "m". It has not come to "z" yet.
		winDeadlock(t, race.winner, "a", "winner")
		require.NoError(t, race.winner.Commit())

		require.NoError(t, race.update.Wait(), "Update must try again after a second deadlock")
		want := []string{"a exclusive", "m exclusive", "z shared"}
		require.Equal(t, [][]string{want}, race.locksAtStart[1:], "the second run must start with the locks of all earlier attempts")
	})
}

func TestARetryThatCannotGetItsLocksGivesUpLikeAnyTransaction(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		race := loseRace(t.Context(), db)

		require.ErrorIs(t, race.update.Wait(), engine.ErrLockTimeout, "the winner never ends, so the retry must time out")
		require.Len(t, race.ids, 1, "the function must not run without its locks")
	})
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		ctx, cancel := context.WithCancel(t.Context())
		race := loseRace(ctx, db)

		cancel()
		require.ErrorIs(t, race.update.Result(), context.Canceled, "the retry's wait must end with the context")
	})
}

// A pause is random and may be zero, but not ten times in a row.
func TestARetryPausesFirst(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		start := time.Now()
		for range 10 {
			older := db.BeginWaiting(t.Context())
			requireAbsent(t, older, "counter")
			update := waittest.Start(func() error {
				_, err := db.countedUpdate(increment("counter"))
				return err
			})
			winDeadlock(t, older, "counter", "10")
			older.Rollback()
			require.NoError(t, update.Wait())
			db.delete("counter")
		}

		require.Positive(t, time.Since(start), "the simulated clock has not moved, so no retry has called backOff")
	})
}

func TestAPanicWhileARetryTakesItsLocksLeavesNoKeyLocked(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		var mustPanic atomic.Bool
		opts := manualWork
		opts.OnWait = func(lock.Wait) {
			if mustPanic.Load() {
				panic("in OnWait")
			}
		}
		db := newTestDB(t, opts)
		race := loseRace(t.Context(), db)

		// The retry holds "a". It gets "m" now, and OnWait hears that its wait is over.
		mustPanic.Store(true)
		race.winner.Rollback()

		require.ErrorIs(t, race.update.Wait(), errUpdatePanicked, "the panic must reach the caller of Update")
		db.requireNoLocks()
	})
}

func TestUpdateReturnsATimeoutThatNamesAForgottenTransaction(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("counter")

		attempts, err := db.countedUpdate(increment("counter"))

		require.ErrorIs(t, err, engine.ErrLockTimeout, "Update must give up on a transaction that never ends")
		require.ErrorContains(t, err, "transaction 1 is in the way", "the error must name the holder")
		require.Equal(t, 1, attempts, "Update must not retry after a timeout")
	})
}

func TestUpdateReturnsTheTimeoutOfAPutThatWaitsForItsOwnTransaction(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)

		attempts, err := db.countedUpdate(func(txn readWriter) error {
			requireAbsent(t, txn, "a")
			return db.Put([]byte("a"), nil) // The mistake is to write to db, and not to txn.
		})

		require.ErrorIs(t, err, engine.ErrLockTimeout, "Update must return the error of the Put")
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`, "the error must name the holder and the key")
		require.Equal(t, 1, attempts, "Update must not retry what would fail in the same way")
	})
}

func TestUpdateDoesNotRetryAnotherTransactionsConflict(t *testing.T) {
	for _, conflict := range []error{engine.ErrLockConflict, engine.ErrDeadlock} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, manualWork)

			attempts, err := db.countedUpdate(func(readWriter) error { return conflict })

			require.ErrorIs(t, err, conflict, "Update must return its function's error")
			require.Equal(t, 1, attempts, "Update may retry only if its own transaction lost")
		})
	}
}
