package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestALockingIteratorLocksJustItsRangeUntilTheTransactionEnds(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()

	require.NoError(t, txn.NewIterator([]byte("b"), []byte("d")).Close())
	require.Empty(t, scan(t, txn, "z", "x"), "bounds in the wrong order must hold no key")
	require.Empty(t, collectAndClose(t, txn.NewIterator(nil, []byte{})), "an empty upper bound must hold no key")

	locks, err := db.Locks()
	require.NoError(t, err)
	require.Len(t, locks.Held, 1, "the range stays locked after Close, and bounds that hold no key need no lock")
	want := lock.Claim{Range: &ranges.Range{Lower: "b", Upper: "d"}, Mode: lock.Shared}
	require.Equal(t, want, locks.Held[0].Claim)

	require.NoError(t, txn.Commit())
	db.requireNoLocks()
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

func TestALockingIteratorTakesItsViewOnlyOnceItHasItsLock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		writer := db.Begin()
		put(t, writer, "b", "1")
		txn := db.BeginWaiting(t.Context())
		defer txn.Rollback()

		opened := make(chan *engine.DBIter, 1)
		go func() { opened <- txn.NewIterator(nil, nil) }()
		synctest.Wait()
		require.NoError(t, writer.Commit())

		require.Equal(t, []pair{{"b", "1"}}, collectAndClose(t, <-opened), "the scan must see the commit that it has waited for")
	})
}

func TestALockConflictInTheMiddleOfALoopEndsTheLoopWithThatError(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "1")
	db.leaveWriteLock("z")
	txn := db.Begin()

	it := txn.NewIterator([]byte("a"), []byte("c"))
	for range it.All() {
		_ = txn.Put([]byte("z"), nil) // The caller overlooks this error.
	}

	require.ErrorIs(t, it.Close(), engine.ErrLockConflict, "the iterator must say why its transaction has ended")
	db.requireNothingPinned()
}

func TestACloseJustAfterTheLockFailsTheIteratorWithErrClosed(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.Begin()

	onNextEvent[engine.LockEvent](db, func() { require.NoError(t, db.Close()) })

	require.ErrorIs(t, txn.NewIterator(nil, nil).Err(), engine.ErrClosed, "the iterator could get no view")
}

func TestALockingTransactionsIteratorsFailWithTheSameErrorAsItsCalls(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.leaveWriteLock("z")
	txn := db.Begin()
	it := txn.NewIterator([]byte("a"), []byte("c"))
	require.ErrorIs(t, txn.NewIterator(nil, nil).Err(), engine.ErrLockConflict)

	want := txn.Commit()
	it.First()

	require.ErrorIs(t, want, engine.ErrTxnDone, "a scan that cannot get its lock must end the transaction")
	require.Equal(t, want, it.Err())
}

func TestEachLockingIteratorTakesAViewOfItsOwn(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	defer txn.Rollback()
	txn.NewIterator([]byte("a"), []byte("b"))

	db.put("m", "1")

	require.Equal(t, []pair{{"m", "1"}}, scan(t, txn, "a", "z"), "a scan must see what was committed before it got its lock")
}
