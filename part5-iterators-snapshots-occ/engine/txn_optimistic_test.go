package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// These tests are about optimistic concurrency control (OCC). A transaction reads
// from a snapshot, and Commit validates that nothing in its read set has changed.

func TestAnOptimisticTransactionReadsItsSnapshotAndItsOwnWrites(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "old")
	db.put("b", "old")
	txn := db.BeginOptimistic()
	db.put("a", "new")

	requireValue(t, txn, "a", "old", "the snapshot is taken at the beginning, and not at the first read")
	put(t, txn, "a", "own")
	require.NoError(t, txn.Delete([]byte("b")))
	requireValue(t, txn, "a", "own", "a transaction must see its own put")
	requireAbsent(t, txn, "b", "a transaction must see its own delete")
	requireValue(t, db, "b", "old", "nobody else may see a write before the commit")
	db.requireNoLocks()

	txn.Rollback()
	requireValue(t, db, "a", "new", "Rollback must forget the writes")
	db.requireNothingPinned()
}

func TestAnOptimisticCommitIsOneDurableRecord(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("gone", "1")
	txn := db.BeginOptimistic()
	put(t, txn, "new", "2")
	require.NoError(t, txn.Delete([]byte("gone")))

	require.NoError(t, txn.Commit())

	require.EqualValues(t, 2, db.Stats().Commits, "the records in the log, after one Put and one transaction")
	db.crashAndRecover(simdisk.Loss{})
	requireValue(t, db, "new", "2", "a commit must survive a power cut")
	requireAbsent(t, db, "gone", "a commit must survive a power cut")
}

func TestAnOptimisticTransactionThatIsOverRefusesAllUse(t *testing.T) {
	endings := map[string]func(*testDB, *engine.OptimisticTxn){
		"Commit":   func(_ *testDB, txn *engine.OptimisticTxn) { require.NoError(t, txn.Commit()) },
		"Rollback": func(_ *testDB, txn *engine.OptimisticTxn) { txn.Rollback() },
		"a conflict": func(db *testDB, txn *engine.OptimisticTxn) {
			db.put("a", "rival")
			require.ErrorIs(t, txn.Commit(), engine.ErrConflict)
		},
	}
	for name, end := range endings {
		db := newTestDB(t, manualWork)
		txn := db.BeginOptimistic()
		requireAbsent(t, txn, "a")
		put(t, txn, "a", "1")

		end(db, txn)

		_, err := txn.Get([]byte("a"))
		require.ErrorIs(t, err, engine.ErrTxnDone, "Get after %s", name)
		require.ErrorIs(t, txn.Delete([]byte("a")), engine.ErrTxnDone, "Delete after %s", name)
		require.ErrorIs(t, txn.Commit(), engine.ErrTxnDone, "Commit after %s", name)
		txn.Rollback()
		db.requireNothingPinned()
	}
}

func TestAnOptimisticTransactionOfAClosedDBFailsWithErrClosed(t *testing.T) {
	db := newTestDB(t, manualWork)
	early := db.BeginOptimistic()
	db.close()

	for _, txn := range []*engine.OptimisticTxn{early, db.BeginOptimistic()} {
		require.ErrorIs(t, txn.Put([]byte("a"), nil), engine.ErrClosed, "Put")
		require.ErrorIs(t, txn.Commit(), engine.ErrClosed, "Commit, even with no writes")
	}
}

func TestABadKeyIsRefusedAndTheOptimisticTransactionGoesOn(t *testing.T) {
	db := newTestDB(t, manualWork)
	_, want := db.Get(nil)
	txn := db.BeginOptimistic()

	_, err := txn.Get(nil)
	require.EqualError(t, err, want.Error(), "Get of an empty key must fail as DB.Get does")
	require.Error(t, txn.Put(nil, []byte("1")), "Put of an empty key")

	put(t, txn, "a", "1")
	require.NoError(t, txn.Commit(), "the refused key must be neither in the read set nor in the buffer")
}

func TestAKeyThatIsReadAndThenWrittenIsStillValidated(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	key := []byte("a")
	_, err := txn.Get(key)
	require.ErrorIs(t, err, engine.ErrNotFound)
	clear(key) // The caller may reuse its slice.
	put(t, txn, "a", "mine")

	db.put("a", "rival")

	require.ErrorIs(t, txn.Commit(), engine.ErrConflict, "committing would lose the rival's update")
}

// The DB holds the keys a, b and z. The transaction reads "a", "absent" and "z", and
// writes "blind" without having read it. Its snapshot is at the very write of "z".
func TestValidationFailsExactlyWhenSomethingThatWasReadChanged(t *testing.T) {
	conflict := engine.ErrConflict
	cases := []validationCase{
		{name: "a read key is overwritten", puts: []pair{{"a", "2"}}, want: conflict},
		{name: "a read key is deleted", deletes: []string{"a"}, want: conflict},
		{name: "a read key gets the same value again", puts: []pair{{"a", "1"}}, want: conflict},
		{name: "a key that was read as absent appears", puts: []pair{{"absent", "1"}}, want: conflict},
		{name: "a key that was read as absent comes and goes", puts: []pair{{"absent", "1"}}, deletes: []string{"absent"}, want: conflict},
		{name: "the last of the read keys is overwritten", puts: []pair{{"z", "2"}}, want: conflict},

		{name: "nothing is written", want: nil},
		{name: "an unread key is overwritten", puts: []pair{{"b", "2"}}, want: nil},
		{name: "a key that was only written is written", puts: []pair{{"blind", "2"}}, want: nil},
	}
	for _, c := range cases {
		t.Run(c.name+", in the memtable", func(t *testing.T) {
			checkValidation(t, c, false)
		})
		t.Run(c.name+", compacted", func(t *testing.T) {
			checkValidation(t, c, true)
		})
	}
}

// checkValidation runs one case of the test above. With compact set, validation
// has to find the rival's writes in a table.
func checkValidation(t *testing.T, c validationCase, compact bool) {
	db := newTestDB(t, manualWork)
	for _, key := range []string{"a", "b", "z"} {
		db.put(key, "1")
	}
	txn := db.BeginOptimistic()
	put(t, txn, "blind", "1")

	c.runRival(db)
	if compact {
		db.compact()
	}

	const isolated = "the transaction must not see the rival's writes"
	requireValue(t, txn, "a", "1", isolated)
	requireAbsent(t, txn, "absent", isolated)
	requireValue(t, txn, "blind", "1", isolated)
	requireValue(t, txn, "z", "1", isolated)

	c.requireOutcome(t, txn.Commit())
	if c.want == nil {
		requireValue(t, db, "blind", "1", "a transaction that passes validation must apply its writes")
	} else {
		requireAbsent(t, db, "blind", "a transaction that fails validation must change nothing")
	}
	db.requireNoLocks()
	db.requireNothingPinned()
}

func TestAReadOnlyOptimisticTransactionAlwaysCommits(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "a")
	requireAbsent(t, txn, "b")

	// Either of these would fail a transaction that had written something.
	db.put("a", "1")
	db.leaveWriteLock("b")

	require.NoError(t, txn.Commit(), "reads from one snapshot need no validation")
	require.ErrorIs(t, txn.Put([]byte("a"), nil), engine.ErrTxnDone, "Commit must end the transaction")
	db.requireNothingPinned()
}

// A write that slipped in between validation and the end of the commit would
// make the validation worthless.
func TestAnOptimisticCommitHoldsItsReadsUntilItIsDurable(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "read")
	put(t, txn, "written", "1")

	putErrors := map[string]error{}
	var getError error
	db.disk.OnNext(simdisk.Sync, ".wal", func() error {
		for _, key := range []string{"read", "written"} {
			rival := db.Begin()
			putErrors[key] = rival.Put([]byte(key), nil)
		}
		reader := db.Begin()
		defer reader.Rollback()
		_, getError = reader.Get([]byte("read"))
		return nil
	})
	require.NoError(t, txn.Commit())

	require.ErrorIs(t, putErrors["read"], engine.ErrLockConflict, "a key that was read must be locked during the sync")
	require.ErrorIs(t, putErrors["written"], engine.ErrLockConflict, "a written key must be locked during the sync")
	require.ErrorIs(t, getError, engine.ErrNotFound, "the lock on a key that was only read must be shared")
}

// The rival's write is in the WAL and not yet in the memtable, so a validation
// that did not wait would miss it.
func TestAnOptimisticCommitWaitsForAWriteThatIsBeingSynced(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		txn := db.BeginOptimistic()
		rival := db.Begin()
		requireAbsent(t, txn, "a")
		put(t, txn, "b", "1")
		put(t, rival, "a", "1")

		_, resumeSync := db.disk.StallNext(simdisk.Sync, ".wal")
		rivalResult := make(chan error, 1)
		go func() {
			rivalResult <- rival.Commit()
		}()
		synctest.Wait()

		txnResult := make(chan error, 1)
		go func() {
			txnResult <- txn.Commit()
		}()
		synctest.Wait()
		require.Empty(t, txnResult, "the optimistic Commit must wait for the rival's sync")

		resumeSync()
		require.NoError(t, <-rivalResult, "the rival must commit")
		require.ErrorContains(t, <-txnResult, `"a" has changed`, "validation must find the rival's write")
	})
}

func TestAnOptimisticCommitTakesItsLocksInKeyOrder(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		txn := db.BeginOptimistic()
		requireAbsent(t, txn, "a")
		requireAbsent(t, txn, "z")
		put(t, txn, "y", "1")
		put(t, txn, "b", "1")

		_, resumeSync := db.disk.StallNext(simdisk.Sync, ".wal")
		defer resumeSync()
		go func() { _ = db.Put([]byte("b"), nil) }() // This write holds "b" while its sync is stalled.
		synctest.Wait()
		result := make(chan error, 1)
		go func() { result <- txn.Commit() }()
		synctest.Wait()

		locks, err := db.Locks()
		require.NoError(t, err)
		var held []string
		for _, holding := range locks.Held {
			if holding.Holder.ID == txn.ID() {
				held = append(held, holding.Key)
			}
		}
		resumeSync()
		require.NoError(t, <-result, "the commit must go on once the write is done")
		require.Equal(t, []string{"a"}, held, `the locks of a commit that needs a, b, y and z, while it waits for "b"`)
	})
}

func TestAnOptimisticCommitFailsAtOnceOnAnOpenTransactionsLock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")
		txn := db.BeginOptimistic()
		put(t, txn, "a", "1")

		require.ErrorIs(t, txn.Commit(), engine.ErrLockConflict)
		requireAbsent(t, db, "a", "a commit that has failed must change nothing")
		db.requireNothingPinned()
	})
}

func TestAnOptimisticCommitReportsAFailedSyncAndLetsGoOfEverything(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	put(t, txn, "a", "1")

	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)

	require.ErrorIs(t, txn.Commit(), simdisk.ErrIO)
	db.requireNoLocks()
	db.requireNothingPinned()
}

func TestATraceShowsAnOptimisticTransactionsBufferAndItsValidation(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.BeginOptimistic()
	put(t, txn, "own", "1")
	requireValue(t, txn, "own", "1")
	require.Len(t, eventsOfType[engine.BufferEvent](db), 1, "a write must call trace.buffered")
	require.Len(t, eventsOfType[engine.OwnReadEvent](db), 1, "a read of that write must call trace.readingOwnWrite")

	var want []lock.Claim
	for i := range 20 {
		requireAbsent(t, txn, numberedKey(19-i))
		requireAbsent(t, txn, numberedKey(19-i))
		want = append(want, lock.Claim{Key: numberedKey(i), Mode: lock.Shared})
	}
	require.NoError(t, txn.Commit())
	require.Equal(t, []engine.ValidationEvent{{Reads: want}}, eventsOfType[engine.ValidationEvent](db), "each key that was read, once and in order")
}
