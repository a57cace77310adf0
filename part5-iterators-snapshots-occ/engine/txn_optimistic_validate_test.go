package engine_test

import (
	"errors"
	"fmt"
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

func TestValidationReleasesItsViewAfterLookingInTables(t *testing.T) {
	cases := []struct {
		rivalsKey string
		want      error
	}{{"other", nil}, {"a", engine.ErrConflict}, {"a", simdisk.ErrIO}}
	for _, c := range cases {
		db, txn := readerOfAFlushedKey(t)
		db.put(c.rivalsKey, "2")
		db.flush()
		if errors.Is(c.want, simdisk.ErrIO) {
			db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
		}
		require.ErrorIs(t, txn.Commit(), c.want)

		db.put("a", "3")
		db.compact()

		require.Len(t, db.files(".sst"), 1, "after a commit with the result %v, the compacted tables must go", c.want)
	}
}

func TestValidationReadsNoTableIfTheSnapshotIsWellAheadOfTheLastFlush(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, BlockCacheSize: 1})
	db.put("a", "1")
	db.flush()
	db.put("other", "1")
	txn := db.BeginOptimistic()
	requireValue(t, txn, "a", "1")
	put(t, txn, "b", "1")

	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)

	require.NoError(t, txn.Commit(), "every table is older than the snapshot, so none may be read")
}

// The rival's write is the only one since the snapshot, and its sequence number is 2³².
func TestValidationFindsOneChangeAmongManyReadsAtAnySequenceNumber(t *testing.T) {
	const reads = 300
	for _, changed := range []int{0, reads / 2, reads - 1} {
		for _, flushes := range []bool{false, true} {
			db := newTestDB(t, manualWork)
			db.SkipSequenceNumbers(1<<32 - 1)
			txn := db.BeginOptimistic()
			for i := range reads {
				_, _ = txn.Get([]byte(numberedKey(i))) // Only the read matters, and not its result.
			}
			put(t, txn, "result", "1")

			db.put(numberedKey(changed), "")
			if flushes {
				db.flush()
			}

			require.ErrorContains(t, txn.Commit(), fmt.Sprintf("%q has changed", numberedKey(changed)), "with a flush: %t", flushes)
		}
	}
}
