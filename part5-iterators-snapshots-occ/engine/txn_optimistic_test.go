package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// These tests are about optimistic concurrency control (OCC). A transaction reads
// from a snapshot, and Commit validates that nothing in its read set has changed.

// A validationCase is what a rival does while a transaction is open, and what the
// transaction's Commit must then return. The rival puts first, and then deletes.
type validationCase struct {
	name    string
	puts    []pair
	deletes []string
	want    error
}

// runRival makes the rival's writes.
func (c validationCase) runRival(db *testDB) {
	db.t.Helper()
	for _, p := range c.puts {
		db.put(p.key, p.value)
	}
	for _, key := range c.deletes {
		db.delete(key)
	}
}

// requireOutcome checks the result of the transaction's Commit.
func (c validationCase) requireOutcome(t *testing.T, err error) {
	t.Helper()
	if c.want == nil {
		require.NoError(t, err, "Commit must succeed, since nothing that was read has changed")
	} else {
		require.ErrorIs(t, err, c.want, "Commit must fail, since something that was read has changed")
	}
}

// The DB holds the keys a, b, m, n and p. The transaction reads "a" and "absent",
// scans from "l" up to "p", and writes "blind" without having read it.
func TestValidationFailsExactlyWhenSomethingThatWasReadChanged(t *testing.T) {
	conflict := engine.ErrConflict
	cases := []validationCase{
		{name: "a read key is overwritten", puts: []pair{{"a", "2"}}, want: conflict},
		{name: "a read key is deleted", deletes: []string{"a"}, want: conflict},
		{name: "a read key gets the same value again", puts: []pair{{"a", "1"}}, want: conflict},
		{name: "a key that was read as absent appears", puts: []pair{{"absent", "1"}}, want: conflict},

		{name: "a scanned key is overwritten", puts: []pair{{"m", "2"}}, want: conflict},
		{name: "a scanned key is deleted", deletes: []string{"n"}, want: conflict},
		{name: "a phantom appears inside the range", puts: []pair{{"mm", "new"}}, want: conflict},
		{name: "a phantom appears at the lower bound", puts: []pair{{"l", "new"}}, want: conflict},
		{name: "a phantom comes and goes", puts: []pair{{"mm", "new"}}, deletes: []string{"mm"}, want: conflict},

		{name: "an unread key is overwritten", puts: []pair{{"b", "2"}}, want: nil},
		{name: "the key at the upper bound is overwritten", puts: []pair{{"p", "2"}}, want: nil},
		{name: "a key appears below the range", puts: []pair{{"k", "new"}}, want: nil},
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
	for _, key := range []string{"a", "b", "m", "n", "p"} {
		db.put(key, "1")
	}
	db.flush()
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
	require.Equal(t, []pair{{"m", "1"}, {"n", "1"}}, scan(t, txn, "l", "p"), isolated)

	c.requireOutcome(t, txn.Commit())
	if c.want == nil {
		requireValue(t, db, "blind", "1", "a transaction that passes validation must apply its writes")
	} else {
		requireAbsent(t, db, "blind", "a transaction that fails validation must change nothing")
	}
	db.requireNoLocks()
	db.requireNothingPinned()
}

// The DB holds the keys b, c, d and f. The iterator walks from the start to c,
// and then from e to the end. It never looks at what lies between c and e.
func TestOnlyThePartOfARangeThatWasWalkedCountsAsRead(t *testing.T) {
	conflict := engine.ErrConflict
	cases := []validationCase{
		{name: "before the first key", puts: []pair{{"a", "2"}}, want: conflict},
		{name: "at the last key before the seek", puts: []pair{{"c", "2"}}, want: conflict},
		{name: "in a gap that the seek skipped", puts: []pair{{"cc", "new"}}, want: nil},
		{name: "at a key that the seek skipped", puts: []pair{{"d", "2"}}, want: nil},
		{name: "between the seek's target and the key that it found", puts: []pair{{"ee", "new"}}, want: conflict},
		{name: "after the last key", puts: []pair{{"z", "new"}}, want: conflict},
	}
	for _, c := range cases {
		t.Run("a write "+c.name, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			for _, key := range []string{"b", "c", "d", "f"} {
				db.put(key, "1")
			}
			txn := db.BeginOptimistic()
			it := txn.NewIterator(nil, nil)
			it.First()           // The iterator is at b.
			it.Next()            // It is at c.
			it.Seek([]byte("e")) // It is at f.
			it.Next()            // It is past the end.
			put(t, txn, "result", "1")

			c.runRival(db)

			c.requireOutcome(t, txn.Commit())
		})
	}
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
}

// A write that slipped in between validation and the end of the commit would
// make the validation worthless.
func TestAnOptimisticCommitHoldsItsReadsUntilItIsDurable(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "read")
	require.Empty(t, scan(t, txn, "a", "c"))
	put(t, txn, "written", "1")

	putErrors := map[string]error{}
	db.disk.OnNext(simdisk.Sync, ".wal", func() error {
		for _, key := range []string{"read", "b", "written"} {
			rival := db.Begin()
			putErrors[key] = rival.Put([]byte(key), nil)
		}
		return nil
	})
	require.NoError(t, txn.Commit())

	require.ErrorIs(t, putErrors["read"], engine.ErrLockConflict, "a key that was read must be locked during the sync")
	require.ErrorIs(t, putErrors["b"], engine.ErrLockConflict, "a scanned range must be locked during the sync")
	require.ErrorIs(t, putErrors["written"], engine.ErrLockConflict, "a written key must be locked during the sync")
}

// The rival's write is in the WAL and not yet in the memtable, so a validation
// that did not wait would miss it.
func TestAnOptimisticCommitWaitsForAWriteThatIsBeingSynced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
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
