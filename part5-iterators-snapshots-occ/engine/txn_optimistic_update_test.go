package engine_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestUpdateOptimisticReturnsATimeoutThatNamesAForgottenTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("counter")

		attempts, err := db.countedUpdateOptimistic(increment("counter"))

		require.ErrorIs(t, err, engine.ErrLockTimeout, "UpdateOptimistic must give up on a transaction that never ends")
		require.ErrorContains(t, err, "transaction 1 is in the way", "the error must name the holder")
		require.Equal(t, 1, attempts, "a retry must not run before it has its locks")
		db.requireNothingPinned()
	})
}

func TestUpdateOptimisticDoesNotCommitAfterItsContextHasEnded(t *testing.T) {
	db := newTestDB(t, manualWork)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()

	err := db.UpdateOptimistic(ctx, func(txn *engine.OptimisticTxn) error {
		put(t, txn, "a", "1")
		cancel()
		return nil
	})

	require.ErrorIs(t, err, context.Canceled, "UpdateOptimistic must report that the context has ended")
	requireAbsent(t, db, "a", "a cancelled transaction must change nothing")
}

// A retry starts with locks on what the first attempt read and wrote. A commit
// with no writes skips validation, and must still release those locks.
func TestARetryThatWritesNothingReleasesItsLocks(t *testing.T) {
	db := newTestDB(t, manualWork)

	attempts, err := db.countedUpdateOptimistic(func(txn readWriter) error {
		_, err := txn.Get([]byte("a"))
		if errors.Is(err, engine.ErrNotFound) {
			// Only the first attempt comes here, and a rival beats it to the key.
			db.put("a", "rival")
			return txn.Put([]byte("a"), []byte("mine"))
		}
		return err
	})

	require.NoError(t, err, "the retry must commit")
	require.Equal(t, 2, attempts, "the first attempt must lose, and the second must not")
	db.requireNoLocks()
}
