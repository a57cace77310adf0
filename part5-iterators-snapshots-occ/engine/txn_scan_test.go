package engine_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestATransactionsIteratorShowsItsWritesSoFar(t *testing.T) {
	for _, kind := range txnKinds {
		t.Run(kind.name, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			db.put("a", "1")
			db.put("b", "1")
			db.put("c", "1")
			db.flush()
			txn := kind.begin(db)
			put(t, txn, "a", "own")
			put(t, txn, "empty", "")
			require.NoError(t, txn.Delete([]byte("b")))

			// This loop would never end if the iterator showed the keys that it adds.
			it := txn.NewIterator(nil, nil)
			for key := range it.All() {
				put(t, txn, string(key)+"2", "copy")
			}
			want := []pair{{"a", "own"}, {"c", "1"}, {"empty", ""}}
			require.Equal(t, want, collectAndClose(t, it), "an iterator must show the writes before it, and no later ones")

			want = []pair{{"a", "own"}, {"a2", "copy"}, {"c", "1"}, {"c2", "copy"}}
			require.Equal(t, want, scan(t, txn, unbounded, "d"), "a new iterator must show the later writes too")

			leftOpen := txn.NewIterator(nil, nil)
			leftOpen.First()
			require.NoError(t, txn.Commit())
			require.True(t, leftOpen.Valid(), "Commit must not make an iterator look as if it had reached its end")
			leftOpen.Next()
			require.ErrorIs(t, leftOpen.Err(), engine.ErrTxnDone, "an iterator must not move after its transaction has ended")
			db.requireNothingPinned()
		})
	}
}

func TestOverwritesInATransactionDoNotPileUp(t *testing.T) {
	const scans = 100
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()

	entriesMet := 0
	for i := range scans {
		value := strconv.Itoa(i)
		put(t, txn, "key", value)

		it := txn.NewIterator(nil, nil)
		it.Explain(func(engine.Decision) {
			entriesMet++
		})
		require.Equal(t, []pair{{"key", value}}, collectAndClose(t, it), "a scan must show the latest write")
	}

	require.LessOrEqual(t, entriesMet, 2*scans, "a scan must not pass all the transaction's earlier writes of a key")
}

// Each transaction scans one range and inserts a phantom into the other's. No
// serial order lets both commit, since the later one would have seen the insert.
func TestOfTwoWhoInsertIntoEachOthersRangeAtMostOneCommits(t *testing.T) {
	for _, firstKind := range txnKinds {
		for _, secondKind := range txnKinds {
			name := firstKind.name + " and " + secondKind.name
			t.Run(name+", in empty ranges", func(t *testing.T) {
				db := newTestDB(t, manualWork)
				checkCrossedInserts(t, db, firstKind, secondKind)
			})
			t.Run(name+", in ranges with keys", func(t *testing.T) {
				db := newTestDB(t, manualWork)
				for _, key := range []string{"a1", "a2", "b1", "b2"} {
					db.put(key, "1")
				}
				checkCrossedInserts(t, db, firstKind, secondKind)
			})
		}
	}
}

// checkCrossedInserts runs one case of the test above.
func checkCrossedInserts(t *testing.T, db *testDB, firstKind, secondKind txnKind) {
	first := firstKind.begin(db)
	second := secondKind.begin(db)
	scan(t, first, "a", "b")
	scan(t, second, "b", "c")

	// If a Put meets a conflict, Commit reports it again.
	_ = first.Put([]byte("b3"), []byte("1"))
	_ = second.Put([]byte("a3"), []byte("1"))
	firstErr := first.Commit()
	secondErr := second.Commit()

	if firstErr == nil {
		require.ErrorIs(t, secondErr, engine.ErrConflict, "the first has committed, so the second must fail")
		requireValue(t, db, "b3", "1", "the winner's insert must apply")
		requireAbsent(t, db, "a3", "the loser's insert must not apply")
	} else {
		require.ErrorIs(t, firstErr, engine.ErrConflict, "the first may fail only by a conflict")
		require.NoError(t, secondErr, "the first has failed, so the second must commit")
		requireValue(t, db, "a3", "1", "the winner's insert must apply")
		requireAbsent(t, db, "b3", "the loser's insert must not apply")
	}
}

func TestALockingIteratorReportsAConflictThroughErr(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.leaveWriteLock("b")

	txn := db.Begin()
	it := txn.NewIterator([]byte("a"), []byte("c"))
	it.First()

	require.False(t, it.Valid(), "an iterator that could not lock its range must show no key")
	require.ErrorIs(t, it.Err(), engine.ErrLockConflict, "Err must say why the iterator shows no key")
	require.ErrorIs(t, txn.Commit(), engine.ErrConflict, "the conflict must have rolled the transaction back")
}
