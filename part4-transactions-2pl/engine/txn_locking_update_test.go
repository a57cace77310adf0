package engine_test

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
)

func TestUpdateRollsBackOnAnErrorOrAPanic(t *testing.T) {
	db := newTestDB(t, manualWork)
	errChangedMind := errors.New("changed my mind")

	err := db.Update(t.Context(), func(txn *engine.LockingTxn) error {
		put(t, txn, "a", "1")
		return errChangedMind
	})
	require.ErrorIs(t, err, errChangedMind, "Update must return its function's error")

	updateThatPanics := func() {
		_ = db.Update(t.Context(), func(txn *engine.LockingTxn) error {
			put(t, txn, "a", "1")
			panic(errChangedMind)
		})
	}
	require.Panics(t, updateThatPanics, "the panic must reach the caller of Update")

	db.requireNoLocks()
	requireAbsent(t, db, "a", "neither transaction may commit")
}

func TestUpdateRetriesAVictimWhateverItsFunctionMadeOfTheError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		older := db.BeginWaiting(t.Context())
		requireAbsent(t, older, "counter")

		// This Update reads the counter too, and then waits to write it. Its function
		// replaces any error with one that does not match ErrDeadlock.
		incrementCounter := increment("counter")
		updateResult := make(chan error)
		go func() {
			updateResult <- db.Update(t.Context(), func(txn *engine.LockingTxn) error {
				if err := incrementCounter(txn); err != nil {
					return errors.New("something went wrong")
				}
				return nil
			})
		}()
		synctest.Wait()

		// This write makes a deadlock. The Update is younger, so it is the victim.
		put(t, older, "counter", "10")
		require.NoError(t, older.Commit())

		require.NoError(t, <-updateResult, "Update must run a deadlock's victim again")
		requireValue(t, db, "counter", "11", "the retry must read what the older transaction wrote")
	})
}

func TestUpdateReturnsATimeoutThatNamesAForgottenTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("counter")

		attempts, err := db.countedUpdate(increment("counter"))

		require.ErrorIs(t, err, engine.ErrLockTimeout, "Update must give up on a transaction that never ends")
		require.ErrorContains(t, err, "transaction 1 is in the way", "the error must name the holder")
		require.Equal(t, 1, attempts, "Update must not retry after a timeout")
	})
}

func TestUpdateReturnsTheTimeoutOfAPutThatWaitsForItsOwnTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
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
	db := newTestDB(t, manualWork)
	db.leaveWriteLock("a")

	attempts, err := db.countedUpdate(func(readWriter) error {
		other := db.Begin()
		return other.Put([]byte("a"), nil)
	})

	require.ErrorIs(t, err, engine.ErrLockConflict, "Update must return its function's error")
	require.Equal(t, 1, attempts, "Update may retry only if its own transaction lost")
}
