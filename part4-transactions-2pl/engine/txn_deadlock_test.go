package engine_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestADeadlockRollsBackTheYoungerTransactionAndTheOlderCommits(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		older := db.BeginWaiting(t.Context())
		younger := db.BeginWaiting(t.Context())
		put(t, older, "a", "older")
		put(t, younger, "b", "younger")

		olderWrite := startTxnPut(older, "b", "older")
		youngerWrite := startTxnPut(younger, "a", "younger")

		require.ErrorIs(t, youngerWrite.Result(), engine.ErrDeadlock, "the younger transaction must be the victim")
		require.NoError(t, olderWrite.Result(), "the older transaction must get its lock")
		require.NoError(t, older.Commit())
		requireEveryCallFails(t, younger, engine.ErrDeadlock, "after a deadlock")
		requireValue(t, db, "b", "older")
	})
}

// startTxnPut calls a transaction's Put on another goroutine of a bubble.
func startTxnPut(txn *engine.LockingTxn, key, value string) *waittest.Call {
	return waittest.Start(func() error { return txn.Put([]byte(key), []byte(value)) })
}

// winDeadlock writes a key that a younger owner holds, while that owner waits for txn.
func winDeadlock(t *testing.T, txn *engine.LockingTxn, key, value string) {
	t.Helper()
	require.NoError(t, startTxnPut(txn, key, value).Result(), "the older transaction must win the deadlock on %q", key)
}

func TestABatchMakesWayForAnOlderTransactionAndItsCallerNeverKnows(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		txn := db.BeginWaiting(t.Context())
		put(t, txn, "d", "transaction")
		write := db.startWrite(batchOfPuts("batch", "a", "b", "c", "d"))
		firstAttempt := db.onlyWaiter()

		// Each time, the batch starts again and gets as far as the key that it has just lost.
		winDeadlock(t, txn, "c", "transaction")
		require.ErrorIs(t, write.Result(), waittest.ErrStillWaiting, "Write must try again by itself")
		winDeadlock(t, txn, "b", "transaction")
		require.ErrorIs(t, write.Result(), waittest.ErrStillWaiting, "Write must try again as often as it has to")
		db.requireLocks([]string{"a exclusive", "b exclusive", "c exclusive", "d exclusive"}, `the batch must have locked "a" again`)
		require.Equal(t, firstAttempt.Party, db.onlyWaiter().Party, "the batch must keep its age and its kind")

		require.NoError(t, txn.Commit())
		require.NoError(t, write.Result())
		requireValue(t, db, "b", "batch", "the batch must apply after the transaction")
		db.requireNoLocks()
	})
}

func TestABatchTriesAgainAfterAnyNumberOfDeadlocksButNotAfterATimeout(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		keys := numberedKeys(130)
		txn := db.BeginWaiting(t.Context())
		put(t, txn, "last", "transaction")
		write := db.startWrite(batchOfPuts("batch", append(keys, "last")...))

		for _, key := range slices.Backward(keys) {
			winDeadlock(t, txn, key, "transaction")
			waittest.AdvanceClock(time.Millisecond)
			require.ErrorIs(t, write.Result(), waittest.ErrStillWaiting, "the batch must try again after it has lost %q", key)
		}

		require.ErrorIs(t, write.Wait(), engine.ErrLockTimeout, "the transaction never ends, so the last try must time out")
		require.Empty(t, db.loggedPayloads(), "a batch without its locks must write nothing")
	})
}

// onlyWaiter returns the one request that is waiting for a lock.
func (db *testDB) onlyWaiter() lock.Waiter {
	db.t.Helper()
	locks, err := db.Locks()
	require.NoError(db.t, err, "Locks")
	require.Len(db.t, locks.Waiting, 1, "exactly one request must be waiting")
	return locks.Waiting[0]
}
