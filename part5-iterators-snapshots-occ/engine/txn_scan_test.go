package engine_test

import (
	"context"
	"runtime"
	"strconv"
	"testing"
	"weak"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/simdisk"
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

func TestTheOwnMemtableIsNotBuiltBeforeTheFirstScan(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	put(t, txn, "k", "1")
	put(t, txn, "k", "2")

	require.Len(t, verdictsOf(t, txn.NewIterator(nil, nil)), 1, "a memtable that is built from the buffer has only the last write")
}

func TestTheOwnMemtableIsDroppedOnlyOnceHalfOfItIsOverwritten(t *testing.T) {
	cases := []struct {
		values []string // They are put one after another, while an own memtable exists.
		want   int      // the versions that the next iterator meets
	}{
		{[]string{"1", "2"}, 2},
		{[]string{"", "", valueOfSize(100)}, 1}, // Three entries are more than twice one.
		{[]string{valueOfSize(100), ""}, 1},     // Their bytes are more than twice those that count.
	}
	for _, c := range cases {
		db := newTestDB(t, manualWork)
		txn := db.BeginOptimistic()
		scan(t, txn, unbounded, unbounded)
		for _, value := range c.values {
			put(t, txn, "k", value)
		}

		require.Len(t, verdictsOf(t, txn.NewIterator(nil, nil)), c.want, "the entries met after puts of %.5q", c.values)
	}
}

func TestATransactionsScanJumpsOverTheVersionsOfAHotKey(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("hot", "old")
	txn := db.BeginOptimistic()
	put(t, txn, "own", "1")
	for range 200 {
		db.put("hot", "too new")
	}
	it := txn.NewIterator(nil, nil)
	entriesMet := countEntriesMet(it)

	require.Equal(t, []pair{{"hot", "old"}, {"own", "1"}}, collectAndClose(t, it))
	require.Less(t, *entriesMet, 25, "the entries met, where 200 committed versions are too new")
}

// The iterator jumps over the 50 writes that came after it was made. It must land
// on the transaction's earlier write, and not beyond it on the committed value.
func TestAJumpDoesNotMissATransactionsOwnWrite(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("hot", "committed")
	txn := db.BeginOptimistic()
	// These writes take the transaction's own count of writes past the DB's
	// sequence number, so a jump that mixes the two up goes wrong.
	for i := range 100 {
		put(t, txn, numberedKey(i), "padding")
	}
	put(t, txn, "hot", "before")

	it := txn.NewIterator([]byte("hot"), []byte("hot!"))
	for range 50 {
		put(t, txn, "hot", "after")
	}

	require.Equal(t, []pair{{"hot", "before"}}, collectAndClose(t, it),
		"an iterator must show the transaction's last write before NewIterator")
}

// Only the transaction sees these keys as deleted, so a flush would remove nothing.
func TestUncommittedDeletesMakeNoWorkDue(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	for i := range 1000 {
		db.put(numberedKey(i), "value")
	}
	txn := db.BeginOptimistic()
	defer txn.Rollback()
	for i := range 1000 {
		require.NoError(t, txn.Delete([]byte(numberedKey(i))))
	}

	for range 100 {
		require.Empty(t, scan(t, txn, unbounded, unbounded))
	}
	db.runDueWork()

	require.Zero(t, db.Stats().Flushes)
}

func TestExplainScanInATransactionShowsItsWritesAndTakesNoLock(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	txn := db.Begin()
	defer txn.Rollback()
	put(t, txn, "b", "2")

	isOwn := map[string]bool{}
	err := txn.ExplainScan(nil, nil, func(d engine.Decision) {
		isOwn[string(d.Key.User)] = d.Own
	})
	require.NoError(t, err)
	require.Equal(t, map[string]bool{"a": false, "b": true}, isOwn)

	other := db.Begin()
	defer other.Rollback()
	require.NoError(t, other.Put([]byte("c"), []byte("3")), "no range may be locked")
}

func TestTheEndOfATransactionEndsAllItsIterators(t *testing.T) {
	for _, kind := range txnKinds {
		t.Run(kind.name, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			txn := kind.begin(db)
			var leftOpen []*engine.DBIter
			for range 10 {
				leftOpen = append(leftOpen, txn.NewIterator(nil, nil))
				scan(t, txn, unbounded, unbounded)
			}

			txn.Rollback()

			db.requireNothingPinned()
			for _, it := range append(leftOpen, txn.NewIterator(nil, nil)) {
				it.First()
				require.ErrorIs(t, it.Close(), engine.ErrTxnDone, "an iterator must not move after Rollback")
			}
			db.requireNoLocks()
		})
	}
}

func TestATransactionDoesNotKeepItsClosedIterators(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	defer txn.Rollback()
	first := txn.NewIterator(nil, nil)
	require.NoError(t, first.Close())
	watched := weak.Make(first)

	for range 100 {
		scan(t, txn, unbounded, unbounded)
	}
	runtime.GC()

	require.True(t, watched.Value() == nil, "after 100 more iterators, the first must be off the transaction's list")
}

func TestATransactionOfAClosedDBRefusesAScan(t *testing.T) {
	for _, kind := range txnKinds {
		db := newTestDB(t, manualWork)
		txn := kind.begin(db)
		db.close()

		require.ErrorIs(t, txn.NewIterator(nil, nil).Err(), engine.ErrClosed, "the %s transaction's iterator", kind.name)
	}
}

func TestTheOwnWritesAreTheFirstSourceOfTheMerge(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("committed", "")
	txn := db.BeginOptimistic()
	defer txn.Rollback()
	put(t, txn, "own", "")
	it := txn.NewIterator(nil, nil)
	it.Seek([]byte("own"))

	heap, err := it.InspectHeap()

	require.NoError(t, err)
	require.True(t, heap.Sources[heap.Heads[0].Child].Own, "INSPECT HEAP takes child 0 for the transaction's own writes")
}

func TestATransactionsScanJumpsOverItsOwnLaterWritesOfAKey(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("hot", "committed")
	txn := db.BeginOptimistic()
	for i := range 200 {
		put(t, txn, numberedKey(i), "These keep the own memtable from being dropped.")
	}
	it := txn.NewIterator([]byte("hot"), []byte("hot!"))
	for range 100 {
		put(t, txn, "hot", "later")
	}
	entriesMet := countEntriesMet(it)

	require.Equal(t, []pair{{"hot", "committed"}}, collectAndClose(t, it))
	require.Less(t, *entriesMet, 25, "the entries met, where 100 own writes are too new")
}

func TestATraceCountsTheOwnWritesAmongAnIteratorsSources(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.BeginOptimistic()
	defer txn.Rollback()

	txn.NewIterator(nil, nil)

	require.Equal(t, []engine.IteratorEvent{{Sources: 2}}, eventsOfType[engine.IteratorEvent](db), "the own memtable, even if it is empty, and the DB's")
}

func TestATransactionRefusesAScanOnceItsContextHasEndedEvenOfNoKeys(t *testing.T) {
	db := newTestDB(t, manualWork)
	ctx, cancel := context.WithCancel(t.Context())
	txns := []transaction{db.BeginWaiting(ctx), db.BeginOptimisticAs(ctx, lock.Optimistic)}
	cancel()

	for _, txn := range txns {
		require.ErrorIs(t, txn.NewIterator([]byte("z"), []byte("a")).Err(), context.Canceled, "the iterator of a %T", txn)
		txn.Rollback()
	}
}

func TestEveryCommitEndsTheIteratorsWhateverStateTheyAreIn(t *testing.T) {
	beforeCommit := map[string]func(*testDB, transaction){
		"with no writes": func(*testDB, transaction) {},
		"with a write":   func(_ *testDB, txn transaction) { put(t, txn, "b", "1") },
		"whose sync fails": func(db *testDB, txn transaction) {
			put(t, txn, "b", "1")
			db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
		},
	}
	for _, kind := range txnKinds {
		for name, prepare := range beforeCommit {
			db := newTestDB(t, manualWork)
			db.put("a", "1")
			db.flush()
			txn := kind.begin(db)
			db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
			failed := txn.NewIterator(nil, nil)
			failed.First()
			atKey := txn.NewIterator(nil, nil)
			atKey.First()
			atEnd := txn.NewIterator(nil, nil)
			atEnd.Seek([]byte("z"))
			ofNoKeys := txn.NewIterator([]byte("z"), []byte("a"))
			for range 20 {
				scan(t, txn, unbounded, unbounded)
			}
			prepare(db, txn)

			_ = txn.Commit() // Its result makes no difference.

			db.requireNothingPinned()
			require.True(t, atKey.Valid(), "an iterator must keep its key after a %s commit %s", kind.name, name)
			require.ErrorIs(t, failed.Err(), simdisk.ErrIO, "an iterator must keep its error after a %s commit %s", kind.name, name)
			for _, it := range []*engine.DBIter{atKey, atEnd, ofNoKeys} {
				it.First()
				require.ErrorIs(t, it.Err(), engine.ErrTxnDone, "a move after a %s commit %s", kind.name, name)
			}
		}
	}
}
