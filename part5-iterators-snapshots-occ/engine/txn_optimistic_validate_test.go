package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// readerOfAFlushedKey returns a transaction that has read "a" from a table, and has written "b".
// The table's blocks are not in the cache.
func readerOfAFlushedKey(t *testing.T) (*testDB, *engine.OptimisticTxn) {
	db := newTestDB(t, engine.Options{ManualWork: true, BlockCacheSize: 1})
	db.put("a", "1")
	db.flush()
	txn := db.BeginOptimistic()
	requireValue(t, txn, "a", "1")
	put(t, txn, "b", "1")
	return db, txn
}

func TestValidationReadsNoTableIfNothingNewerHasBeenFlushed(t *testing.T) {
	db, txn := readerOfAFlushedKey(t)
	db.put("other", "1")

	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)

	require.NoError(t, txn.Commit(), "every table is older than the snapshot, so none may be read")
}

func TestValidationLooksInTheImmutableMemtable(t *testing.T) {
	db, txn := readerOfAFlushedKey(t)
	db.put("a", "2")
	db.rotate()

	require.ErrorIs(t, txn.Commit(), engine.ErrConflict)
}

func TestAValidationThatCannotReadDoesNotCommit(t *testing.T) {
	db, txn := readerOfAFlushedKey(t)
	db.put("other", "1")
	db.flush()

	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	err := txn.Commit()

	require.ErrorIs(t, err, simdisk.ErrIO)
	require.NotErrorIs(t, err, engine.ErrConflict, "a failed read is no reason to try again")
	requireAbsent(t, db, "b", "a transaction that was not validated must change nothing")
	db.requireNoLocks()
}

func TestValidationReleasesItsView(t *testing.T) {
	for _, rivalsKey := range []string{"other", "a"} {
		db, txn := readerOfAFlushedKey(t)
		db.put(rivalsKey, "2")
		_ = txn.Commit() // It passes in the first round, and fails in the second.

		db.put("a", "3")
		db.compact()

		require.Len(t, db.files(".sst"), 1, "after a rival has written %q, the compacted tables must go", rivalsKey)
	}
}

func TestATombstoneThatACompactionDropsIsNoChange(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.delete("a")
	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "a")
	put(t, txn, "b", "1")

	db.put("other", "1")
	db.compact()

	require.NoError(t, txn.Commit(), `the tombstone that was read is gone, but nobody has written "a"`)
}

func TestACloseJustBeforeValidationFailsTheCommitWithErrClosed(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "a")
	put(t, txn, "a", "1")

	onNextEvent[engine.LockEvent](db, func() { require.NoError(t, db.Close()) })

	require.ErrorIs(t, txn.Commit(), engine.ErrClosed, "validation could get no view")
}
