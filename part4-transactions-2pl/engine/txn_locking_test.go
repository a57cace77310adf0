package engine_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
)

// These tests are about transactions under two-phase locking (2PL). Nobody waits in them.

func TestATransactionReadsItsOwnWritesAndNobodyElseDoes(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("balance", "50")
	db.put("old", "1")

	txn := db.Begin()
	value := []byte("70")
	require.NoError(t, txn.Put([]byte("balance"), value))
	clear(value) // The transaction must have kept a copy.
	require.NoError(t, txn.Put([]byte("empty"), nil))
	require.NoError(t, txn.Delete([]byte("old")))

	const ownWrites = "a transaction must read its own writes"
	requireValue(t, txn, "balance", "70", ownWrites)
	requireValue(t, txn, "empty", "", ownWrites)
	requireAbsent(t, txn, "old", ownWrites)

	const noDirtyReads = "nobody else may read a write before its commit"
	requireValue(t, db, "balance", "50", noDirtyReads)
	requireAbsent(t, db, "empty", noDirtyReads)
	requireValue(t, db, "old", "1", noDirtyReads)

	require.NoError(t, txn.Commit())
	const committed = "everybody must read a write after its commit"
	requireValue(t, db, "balance", "70", committed)
	requireValue(t, db, "empty", "", committed)
	requireAbsent(t, db, "old", committed)
}

func TestRollbackAndAReadOnlyCommitWriteNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	rolledBack := db.Begin()
	readOnly := db.Begin()

	put(t, rolledBack, "a", "1")
	rolledBack.Rollback()
	requireAbsent(t, readOnly, "a", "Rollback must forget the write and release its lock")
	require.NoError(t, readOnly.Commit())

	require.Zero(t, db.Stats().LogBytes, "neither transaction may write to the WAL")
	db.requireNoLocks()
}

func TestReadingAnAbsentKeyLocksIt(t *testing.T) {
	db := newTestDB(t, manualWork)
	first := db.Begin()
	requireAbsent(t, first, "name")

	second := db.Begin()
	err := second.Put([]byte("name"), nil)

	require.ErrorIs(t, err, engine.ErrLockConflict, "a key that was read as absent must stay absent")
}

func TestAConflictRollsBackAndEveryLaterCallSaysSo(t *testing.T) {
	db := newTestDB(t, manualWork)
	winner := db.Begin()
	loser := db.Begin()
	_, err := winner.GetForUpdate([]byte("a"))
	require.ErrorIs(t, err, engine.ErrNotFound)
	put(t, loser, "b", "1")

	_, err = loser.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrLockConflict, "GetForUpdate must keep readers out")

	err = loser.Commit()
	require.ErrorIs(t, err, engine.ErrTxnDone, "the conflict must have ended the transaction")
	require.ErrorIs(t, err, engine.ErrConflict, "Commit must say why the transaction ended")
	requireAbsent(t, winner, "b", "the loser's write and its lock must be gone")

	loser.Rollback()
	requireEveryCallFails(t, loser, engine.ErrTxnDone, "after a conflict")
	requireEveryCallFails(t, loser, engine.ErrLockConflict, "after a conflict, a Commit and a Rollback")
}

func TestAWriteThatMeetsAConflictRollsBackToo(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.leaveReadLock("a")
	loser := db.Begin()
	put(t, loser, "b", "1")

	require.ErrorIs(t, loser.Delete([]byte("a")), engine.ErrLockConflict, "a reader must keep a Delete out")

	db.requireLocks([]string{"a shared"}, "only the reader's lock may be left")
	requireEveryCallFails(t, loser, engine.ErrLockConflict, "after a conflict")
	require.Empty(t, db.loggedPayloads(), "a transaction that has lost its locks must not commit")
}

// requireEveryCallFails tries each method of a transaction, and Commit last.
func requireEveryCallFails(t *testing.T, txn *engine.LockingTxn, want error, when string) {
	t.Helper()
	// The transaction is checked before the key, so an empty key gets the same answer.
	for _, key := range [][]byte{[]byte("b"), nil} {
		_, err := txn.Get(key)
		require.ErrorIs(t, err, want, "Get(%q) %s", key, when)
		_, err = txn.GetForUpdate(key)
		require.ErrorIs(t, err, want, "GetForUpdate(%q) %s", key, when)
		require.ErrorIs(t, txn.Put(key, nil), want, "Put(%q) %s", key, when)
		require.ErrorIs(t, txn.Delete(key), want, "Delete(%q) %s", key, when)
	}
	require.ErrorIs(t, txn.Commit(), want, "Commit %s", when)
}

func TestAFinishedTransactionIsOfNoUse(t *testing.T) {
	db := newTestDB(t, manualWork)
	committed := db.Begin()
	put(t, committed, "b", "1")
	require.NoError(t, committed.Commit())
	requireEveryCallFails(t, committed, engine.ErrTxnDone, "after Commit")
	require.NotErrorIs(t, committed.Commit(), engine.ErrConflict, "the error must not invite a retry of what has committed")

	readOnly := db.Begin()
	require.NoError(t, readOnly.Commit())
	requireEveryCallFails(t, readOnly, engine.ErrTxnDone, "after a Commit with no writes")

	rolledBack := db.Begin()
	put(t, rolledBack, "b", "2")
	rolledBack.Rollback()
	requireEveryCallFails(t, rolledBack, engine.ErrTxnDone, "after Rollback")
	db.requireNoLocks()

	db.leaveWriteLock("b")
	committed.Rollback()
	db.requireLocks([]string{"b exclusive"}, "a deferred Rollback after Commit must do nothing")
	requireValue(t, db, "b", "1")
}

func TestEachCallTakesItsLockAndKeepsItToTheEnd(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.write(batchOfPuts("1", "get", "get for update", "upgrade"))
	txn := db.Begin()

	require.NoError(t, txn.Delete([]byte("delete")))
	requireValue(t, txn, "get", "1")
	value, err := txn.GetForUpdate([]byte("get for update"))
	require.NoError(t, err)
	require.Equal(t, "1", string(value), "GetForUpdate must read as Get does")
	put(t, txn, "put", "1")
	requireValue(t, txn, "upgrade", "1")
	put(t, txn, "upgrade", "2")

	want := []string{"delete exclusive", "get shared", "get for update exclusive", "put exclusive", "upgrade exclusive"}
	db.requireLocks(want, "each key is named for the call that has locked it")
	require.NoError(t, txn.Commit())
	db.requireNoLocks()
}

func TestATransactionLocksFirstAndUnlocksLast(t *testing.T) {
	var steps []string
	db := newTestDB(t, traceLockingSteps(&steps))
	steps = nil

	txn := db.Begin()
	requireAbsent(t, txn, "a")
	put(t, txn, "a", "1")
	requireValue(t, txn, "a", "1")
	require.NoError(t, txn.Commit())

	want := []string{"lock", "read", "lock", "buffer", "read own write", "publish", "unlock"}
	require.Equal(t, want, steps, "the trace of a Get, a Put and a Get of one key, and a Commit")
}

func TestTheLastWriteToAKeyIsTheOneThatATransactionReads(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	key := []byte("a")

	put(t, txn, "a", "1")
	require.NoError(t, txn.Delete(key))
	_, err := txn.GetForUpdate(key)
	require.ErrorIs(t, err, engine.ErrNotFound, "GetForUpdate must see the transaction's own Delete")

	require.NoError(t, txn.Put(key, nil))
	value, err := txn.Get(key)
	require.NoError(t, err, "a Put must take the place of the Delete, even if its value is nil")
	require.Equal(t, []byte{}, value, "an empty value must come back empty, and not nil")
}

func TestATransactionSharesNoMemoryWithItsCaller(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	key := []byte("a")
	require.NoError(t, txn.Put(key, []byte("value")))

	value, err := txn.Get(key)
	require.NoError(t, err)
	clear(value)
	clear(key)

	requireValue(t, txn, "a", "value", "the caller may change what Get has returned")
	require.NoError(t, txn.Commit())
	requireValue(t, db, "a", "value", "the caller may reuse its key after Put")
}

func TestABadKeyOrValueTakesNoLockAndEndsNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	longKey := make([]byte, engine.MaxKeySize+1)

	_, err := txn.Get(nil)
	require.ErrorIs(t, err, engine.ErrEmptyKey, "Get of an empty key")
	_, err = txn.GetForUpdate(longKey)
	require.ErrorIs(t, err, engine.ErrTooLarge, "GetForUpdate of a key that is too long")
	require.ErrorIs(t, txn.Delete(nil), engine.ErrEmptyKey, "Delete of an empty key")
	require.ErrorIs(t, txn.Put(longKey, nil), engine.ErrTooLarge, "Put of a key that is too long")
	require.ErrorIs(t, txn.Put([]byte("a"), make([]byte, engine.MaxValueSize+1)), engine.ErrTooLarge, "Put of a value that is too long")

	require.Zero(t, len(db.heldLocks()), "the number of locks that the refused calls have taken")
	require.NoError(t, txn.Commit(), "a refused call must not end the transaction")
	require.Zero(t, db.Stats().LogBytes, "a refused write must not be buffered")
}

func TestTheSizeLimitIsInclusiveAndARefusedWriteChangesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	txn.LeaveRoomFor(10)

	require.NoError(t, txn.Put([]byte("a"), []byte("1234")), "5 bytes must fit in the last 10")
	require.NoError(t, txn.Put([]byte("b"), []byte("1234")), "a transaction may be as large as MaxBatchSize")
	require.ErrorIs(t, txn.Put([]byte("c"), nil), engine.ErrTooLarge, "one byte more must be refused")
	db.requireLocks([]string{"a exclusive", "b exclusive"}, "the refused write must not have locked its key")

	require.NoError(t, txn.Put([]byte("a"), []byte("5678")), "a write must not count beside the one that it replaces")
	require.NoError(t, txn.Delete([]byte("b")), "a Delete of 1 byte must fit in the place of a Put of 5")
	require.NoError(t, txn.Put([]byte("d"), []byte("123")), "that Delete must have made room for 4 bytes")
	require.ErrorIs(t, txn.Delete([]byte("e")), engine.ErrTooLarge, "that Delete must have made room for no more than 4 bytes")
	require.NoError(t, txn.Commit(), "the refused write must not have ended the transaction")

	requireValue(t, db, "a", "5678")
	requireAbsent(t, db, "c", "a refused write must not be buffered")
}

func TestATransactionIsOfNoUseAfterClose(t *testing.T) {
	db := newTestDB(t, manualWork)
	writer := db.Begin()
	put(t, writer, "b", "1")
	idle := db.Begin()
	finished := db.Begin()
	finished.Rollback()

	db.close()

	requireEveryCallFails(t, finished, engine.ErrClosed, "after Rollback and Close")
	requireEveryCallFails(t, writer, engine.ErrClosed, "after Close")
	require.ErrorIs(t, idle.Commit(), engine.ErrClosed, "Commit after Close, with nothing to write")
}

func TestAfterCloseCommitAndRollbackStillReleaseTheLocks(t *testing.T) {
	db := newTestDB(t, manualWork)
	writer := db.Begin()
	put(t, writer, "a", "1")
	reader := db.Begin()
	requireAbsent(t, reader, "b")
	rolledBack := db.Begin()
	put(t, rolledBack, "c", "1")
	db.close()

	require.ErrorIs(t, writer.Commit(), engine.ErrClosed)
	require.Equal(t, 2, db.LockCount(), "the locks that are left of 3, after the Commit of a writer")
	require.ErrorIs(t, reader.Commit(), engine.ErrClosed)
	require.Equal(t, 1, db.LockCount(), "the locks that are left of 3, after the Commit of a reader too")
	rolledBack.Rollback()
	require.Zero(t, db.LockCount(), "the locks that are left of 3, after a Rollback too")
}

func TestAReadThatFailsOnTheDiskKeepsItsLockAndEndsNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	txn := db.Begin()
	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)

	_, err := txn.Get([]byte("a"))

	require.ErrorIs(t, err, simdisk.ErrIO, "Get must return the error of DB.Get")
	db.requireLocks([]string{"a shared"}, "a lock is kept to the end")
	requireValue(t, txn, "a", "1", "a failed read must not end the transaction")
}

func TestATransactionTakesAKeyOfTheLargestSize(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	key := make([]byte, engine.MaxKeySize)

	_, err := txn.Get(key)
	require.ErrorIs(t, err, engine.ErrNotFound, "Get of a key of MaxKeySize bytes")
	require.NoError(t, txn.Put(key, nil), "Put of a key of MaxKeySize bytes")
}

// A Go map does not shrink when its keys are deleted. So a lock table that was
// only a map would keep the memory of its largest transaction.
func TestNothingStaysOfTheLocksOfAHugeTransaction(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.leaveReadLock("other") // This lock keeps the lock table from ever being empty.
	heapBefore := heapInUse()

	txn := db.Begin()
	for i := range 30_000 {
		require.NoError(t, txn.Delete([]byte(numberedKey(i))))
	}
	txn.Rollback()

	growth := heapInUse() - heapBefore
	require.Less(t, growth, int64(1<<20), "the memory of released locks must be freed")
}

// heapInUse returns the bytes that are left after a garbage collection.
func heapInUse() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
