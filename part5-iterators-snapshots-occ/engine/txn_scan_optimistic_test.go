package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/shared/simdisk"
)

// The DB holds the keys a, m, n and p. The transaction scans from "l" up to "p", and from "x" on.
func TestValidationFailsExactlyWhenAScannedRangeChanged(t *testing.T) {
	conflict := engine.ErrConflict
	cases := []validationCase{
		{name: "a scanned key is overwritten", puts: []pair{{"m", "2"}}, want: conflict},
		{name: "a scanned key is deleted", deletes: []string{"n"}, want: conflict},
		{name: "a phantom appears inside the range", puts: []pair{{"mm", "new"}}, want: conflict},
		{name: "a phantom appears at the lower bound", puts: []pair{{"l", "new"}}, want: conflict},
		{name: "a phantom comes and goes", puts: []pair{{"mm", "new"}}, deletes: []string{"mm"}, want: conflict},
		{name: "a phantom appears in the second range", puts: []pair{{"z", "new"}}, want: conflict},
		{name: "a key that was read by itself is overwritten", puts: []pair{{"a", "2"}}, want: conflict},

		{name: "nothing is written", want: nil},
		{name: "the key at the upper bound is overwritten", puts: []pair{{"p", "2"}}, want: nil},
		{name: "a key appears below the range", puts: []pair{{"k", "new"}}, want: nil},
	}
	places := map[string]func(*testDB){
		"in the memtable":           func(*testDB) {},
		"in the immutable memtable": (*testDB).rotate,
		"compacted":                 (*testDB).compact,
	}
	for _, c := range cases {
		for place, moveThere := range places {
			t.Run(c.name+", "+place, func(t *testing.T) {
				db := newTestDB(t, manualWork)
				for _, key := range []string{"a", "p", "m", "n"} {
					db.put(key, "1")
				}
				txn := db.BeginOptimistic()
				put(t, txn, "b", "1")

				c.runRival(db)
				moveThere(db)

				const isolated = "the transaction must not see the rival's writes"
				requireValue(t, txn, "a", "1", isolated)
				require.Equal(t, []pair{{"m", "1"}, {"n", "1"}}, scan(t, txn, "l", "p"), isolated)
				require.Empty(t, scan(t, txn, "x", unbounded), isolated)
				db.requireNoLocks()

				c.requireOutcome(t, txn.Commit())
				db.requireNoLocks()
				db.requireNothingPinned()
			})
		}
	}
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

// The DB holds the keys c, e and g. The iterator's lower bound is b. It stops at e, and is left open.
func TestAnIteratorThatStopsEarlyHasReadFromItsLowerBoundThroughItsKey(t *testing.T) {
	conflict := engine.ErrConflict
	cases := []validationCase{
		{name: "below the lower bound", puts: []pair{{"a", "new"}}, want: nil},
		{name: "at the lower bound", puts: []pair{{"b", "new"}}, want: conflict},
		{name: "at its key", puts: []pair{{"e", "2"}}, want: conflict},
		{name: "just after its key", puts: []pair{{"e\x00", "new"}}, want: nil},
	}
	for _, c := range cases {
		t.Run("a write "+c.name, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			for _, key := range []string{"c", "e", "g"} {
				db.put(key, "1")
			}
			db.flush()
			txn := db.BeginOptimistic()
			it := txn.NewIterator([]byte("b"), nil)
			it.First()
			it.Next()
			clear(it.Key()) // The caller owns the key.
			put(t, txn, "result", "1")

			c.runRival(db)

			c.requireOutcome(t, txn.Commit())
		})
	}
}

func TestTheTargetOfASeekIsRememberedAfterTheCallerHasReusedIt(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	target := []byte("ab")
	txn.NewIterator(nil, nil).Seek(target[:1])
	require.Equal(t, "ab", string(target), "Seek must not write into the caller's memory")
	target[0] = 'z'
	put(t, txn, "result", "1")

	db.put("b", "new")

	require.ErrorIs(t, txn.Commit(), engine.ErrConflict, `the iterator has read from "a" to the end`)
}

func TestAnIteratorThatPassesOverNothingHasReadNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	txn.NewIterator(nil, nil) // This one never moves.
	txn.NewIterator(nil, []byte("b")).Seek([]byte("m"))
	txn.NewIterator(nil, []byte{}).First()
	put(t, txn, "result", "1")

	db.put("a", "new")
	db.put("m", "new")

	require.NoError(t, txn.Commit(), "no iterator has read any range")
}

func TestAnOptimisticCommitHoldsItsRangesUntilItIsDurable(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	require.Empty(t, scan(t, txn, "a", "c"))
	put(t, txn, "written", "1")

	var putError, scanError error
	db.disk.OnNext(simdisk.Sync, ".wal", func() error {
		putError = db.Begin().Put([]byte("b"), nil)
		scanner := db.Begin()
		defer scanner.Rollback()
		_, scanError = countKeys(scanner, "a", "c")
		return nil
	})
	require.NoError(t, txn.Commit())

	require.ErrorIs(t, putError, engine.ErrLockConflict, "a scanned range must be locked during the sync")
	require.NoError(t, scanError, "the lock on that range must be shared")
}

func TestTheValidationOfARangeReadsTablesOnlyIfItMustAndReportsAFailure(t *testing.T) {
	for _, flushesAgain := range []bool{false, true} {
		db := newTestDB(t, engine.Options{ManualWork: true, BlockCacheSize: 1})
		db.put("a", "1")
		db.flush()
		txn := db.BeginOptimistic()
		scan(t, txn, "a", "b")
		put(t, txn, "result", "1")
		db.put("other", "1")
		if flushesAgain {
			db.flush()
		}

		db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
		err := txn.Commit()

		if flushesAgain {
			require.ErrorIs(t, err, simdisk.ErrIO, "a merge that has failed must not pass for an unchanged range")
		} else {
			require.NoError(t, err, "every table is older than the snapshot, so none may be read")
		}
	}
}

func TestAnIteratorWhoseMergeFailsHasReadUpToItsBound(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("b", "1")
	db.flush()
	txn := db.BeginOptimistic()
	it := txn.NewIterator([]byte("a"), []byte("z"))
	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)

	it.First()

	require.ErrorIs(t, it.Close(), simdisk.ErrIO)
	require.Equal(t, []lock.Claim{{Range: &ranges.Range{Lower: "a", Upper: "z"}}}, txn.ReadClaims())
}

func TestAFirstCommitLocksItsRangeSharedEvenIfItWritesInIt(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.BeginOptimistic()
	scan(t, txn, "a", "c")
	put(t, txn, "b", "1")

	require.NoError(t, txn.Commit())

	want := lock.Claim{Range: &ranges.Range{Lower: "a", Upper: "c"}, Mode: lock.Shared}
	require.Equal(t, want, eventsOfType[engine.LockEvent](db)[0].Claim, "the commit's first lock")
}

func TestTheValidationOfARangeFindsAChangeJustAfterAKeyWithManyVersions(t *testing.T) {
	for _, versions := range []int{1, 2, 15, 16, 17, 32, 100} {
		db := newTestDB(t, manualWork)
		for range versions {
			db.put("hot", "old")
		}
		txn := db.BeginOptimistic()
		scan(t, txn, "hot", "hot!")
		put(t, txn, "result", "1")

		db.put("hot\x00", "new")

		require.ErrorIs(t, txn.Commit(), engine.ErrConflict, "the key before the phantom has %d versions", versions)
	}
}

// scannerOfTwoRanges returns a transaction that has scanned 20 of 40 keys. Its validation
// has to look in their table, of which no block is in the cache.
func scannerOfTwoRanges(t *testing.T) (*testDB, *engine.OptimisticTxn) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true, BlockCacheSize: 1})
	var keys []string
	for i := range 40 {
		keys = append(keys, numberedKey(i))
	}
	db.write(batchOfPuts(valueOfSize(500), keys...))
	txn := db.BeginOptimistic()
	scan(t, txn, numberedKey(2), numberedKey(12))
	scan(t, txn, numberedKey(25), numberedKey(35))
	put(t, txn, "result", "1")
	db.put("other", "1")
	db.flush()
	return db, txn
}

func TestTheValidationOfRangesFailsIfAnyReadDoes(t *testing.T) {
	for failing := 1; ; failing++ {
		db, txn := scannerOfTwoRanges(t)
		reads := 0
		db.disk.SetHook(func(op simdisk.Op) error {
			if !op.Is(simdisk.Read, ".sst") {
				return nil
			}
			reads++
			if reads == failing {
				return simdisk.ErrIO
			}
			return nil
		})
		err := txn.Commit()
		db.disk.SetHook(nil)

		if reads < failing {
			require.NoError(t, err)
			require.Positive(t, reads, "a table is newer than the snapshot, so validation must read it")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "read %d of the validation has failed", failing)
		require.NotErrorIs(t, err, engine.ErrConflict, "a failed read is no reason to try again")
		db.requireNoLocks()
		db.put(numberedKey(0), "new")
		db.compact()
		require.Len(t, db.files(".sst"), db.tableCount(), "the validation must release its view after read %d has failed", failing)
	}
}

func TestAValidationOfARangeThatCloseInterruptsFailsWithErrClosed(t *testing.T) {
	disk := simdisk.New()
	db := openTraced(t, disk)
	txn := db.BeginOptimistic()
	scan(t, txn, "a", "c")
	put(t, txn, "result", "1")
	put(t, db, "b", "1")
	require.NoError(t, db.Flush())
	disk.OnNext(simdisk.Read, ".sst", func() error {
		db.MarkClosed()
		return simdisk.ErrIO
	})

	require.ErrorIs(t, txn.Commit(), engine.ErrClosed, "the merge's error must go through readError")
}
