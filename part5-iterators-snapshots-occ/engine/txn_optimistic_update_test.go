package engine_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestUpdateOptimisticReturnsATimeoutThatNamesAForgottenTransaction(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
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

func TestUpdateOptimisticReturnsTheErrorOfItsFunctionWithoutARetry(t *testing.T) {
	db := newTestDB(t, manualWork)

	calls := 0
	err := db.UpdateOptimistic(t.Context(), func(txn *engine.OptimisticTxn) error {
		calls++
		require.Equal(t, 1, calls, "only a Commit that has lost calls for a retry")
		put(t, txn, "a", "1")
		return engine.ErrConflict
	})

	require.ErrorIs(t, err, engine.ErrConflict)
	requireAbsent(t, db, "a", "a function that fails must change nothing")
	db.requireNothingPinned()
}

func TestUpdateOptimisticReleasesItsSnapshotIfItsFunctionPanics(t *testing.T) {
	db := newTestDB(t, manualWork)

	require.Panics(t, func() {
		_ = db.UpdateOptimistic(t.Context(), func(*engine.OptimisticTxn) error { panic("in fn") })
	})

	db.requireNothingPinned()
}

// loseOnce calls UpdateOptimistic. The first attempt reads "read", writes "written", and
// loses to a rival. The second is retry.
func (db *testDB) loseOnce(retry func(*engine.OptimisticTxn) error) error {
	attempts := 0
	return db.UpdateOptimistic(db.t.Context(), func(txn *engine.OptimisticTxn) error {
		attempts++
		if attempts > 2 {
			return errors.New("there must be no third attempt")
		}
		if attempts == 2 {
			return retry(txn)
		}
		_, _ = txn.Get([]byte("read")) // Only the read matters, and not its result.
		return errors.Join(txn.Put([]byte("written"), nil), db.Put([]byte("read"), []byte("rival")))
	})
}

func TestARetryHoldsLocksOnAllThatTheFirstAttemptReadAndWrote(t *testing.T) {
	db := newTestDB(t, manualWork)

	var held []lock.Claim
	err := db.loseOnce(func(txn *engine.OptimisticTxn) error {
		requireValue(t, txn, "read", "rival", "a retry must have a new snapshot")
		locks, err := db.Locks()
		for _, holding := range locks.Held {
			held = append(held, holding.Claim)
		}
		return errors.Join(err, txn.Put([]byte("written"), nil))
	})

	require.NoError(t, err, "the retry must commit, as the owner of its locks")
	want := []lock.Claim{{Key: "read", Mode: lock.Shared}, {Key: "written", Mode: lock.Exclusive}}
	require.Equal(t, want, held, "the locks during the retry")
	db.requireNoLocks()
}

func TestARetryWhoseCommitTimesOutIsNotTriedAgain(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		waits := 0
		countWait := func(wait lock.Wait) {
			if !wait.Resuming {
				waits++
			}
		}
		db := newTestDB(t, engine.Options{ManualWork: true, OnWait: countWait})
		db.leaveWriteLock("forgotten")

		err := db.loseOnce(func(txn *engine.OptimisticTxn) error {
			return txn.Put([]byte("forgotten"), nil)
		})

		require.ErrorIs(t, err, engine.ErrLockTimeout)
		require.Equal(t, 1, waits, "the waits for the forgotten transaction; a second would only time out again")
	})
}

// A retry's owner is of the kind Waiting, so it counts as open until it is marked as committing.
func TestAnOptimisticCommitWaitsForARetryThatIsCommitting(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		arrived := make(chan struct{})
		gate := make(chan struct{})
		results := make(chan error, 2)
		go func() {
			results <- db.loseOnce(func(txn *engine.OptimisticTxn) error {
				db.disk.OnNext(simdisk.Sync, ".wal", func() error {
					close(arrived)
					<-gate
					return nil
				})
				return txn.Put([]byte("written"), []byte("retry"))
			})
		}()
		select {
		case <-arrived:
		case err := <-results:
			t.Fatalf("the retry must reach its sync, but UpdateOptimistic has returned %v", err)
		}

		later := db.BeginOptimistic()
		put(t, later, "written", "later")
		go func() { results <- later.Commit() }()
		synctest.Wait()
		close(gate)

		require.NoError(t, errors.Join(<-results, <-results), "the later commit must wait for the retry's sync, and not fail")
		requireValue(t, db, "written", "later")
	})
}
