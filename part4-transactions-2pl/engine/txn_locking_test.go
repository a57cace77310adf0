package engine_test

import (
	"context"
	"runtime"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

// These tests are about transactions under two-phase locking (2PL). Those that
// wait for a timeout run in a synctest bubble, whose clock jumps ahead once every
// goroutine is blocked.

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
}

func TestAFinishedTransactionIsOfNoUse(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	require.NoError(t, txn.Commit())
	txn.Rollback() // A deferred Rollback comes after Commit, and must do no harm.
	requireDone := func(call string, err error) {
		t.Helper()
		require.ErrorIs(t, err, engine.ErrTxnDone, "%s must refuse a finished transaction", call)
		require.NotErrorIs(t, err, engine.ErrConflict, "%s must not invite a retry of what has committed", call)
	}

	_, err := txn.Get([]byte("a"))
	requireDone("Get", err)
	requireDone("Put", txn.Put([]byte("a"), nil))
	requireDone("Delete", txn.Delete([]byte("a")))
	requireDone("Commit", txn.Commit())
	db.requireNoLocks()
}

func TestTheSizeLimitIsInclusiveAndARefusedWriteChangesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()

	// With their keys of one byte, four of these values reach the limit exactly.
	keys := []string{"a", "b", "c", "d"}
	quarter := make([]byte, engine.MaxBatchSize/4-1)
	for _, key := range keys {
		require.NoError(t, txn.Put([]byte(key), quarter), "a transaction may be as large as MaxBatchSize")
	}
	require.ErrorIs(t, txn.Put([]byte("e"), nil), engine.ErrTooLarge, "one byte more must be refused")
	require.NoError(t, db.Put([]byte("e"), []byte("free")), "the refused write must not have locked its key")

	// Smaller values take the place of the large ones, which makes room again.
	for _, key := range keys {
		put(t, txn, key, "small")
	}
	put(t, txn, "f", "fits")
	require.NoError(t, txn.Commit(), "the refused write must not have ended the transaction")

	requireValue(t, db, "a", "small")
	requireValue(t, db, "e", "free")
	requireValue(t, db, "f", "fits")
}

func TestAPlainWriteGivesUpOnAnOpenTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")

		err := db.Put([]byte("a"), []byte("1"))

		require.ErrorIs(t, err, engine.ErrLockTimeout, "Put must respect the lock, and must not wait for ever")
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`, "the error must name the holder and the key")
		requireAbsent(t, db, "a", "a Put that timed out must change nothing")
	})
}

func TestABatchMakesWayForAnOlderTransactionAndItsCallerNeverKnows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		txn := db.BeginWaiting(t.Context())
		put(t, txn, "b", "transaction")

		var batch engine.Batch
		batch.Put([]byte("b"), []byte("batch"))
		batch.Put([]byte("a"), []byte("batch"))
		batchResult := make(chan error)
		go func() {
			batchResult <- db.Write(&batch, engine.WriteOptions{})
		}()
		synctest.Wait()
		locks, err := db.Locks()
		require.NoError(t, err)
		require.Len(t, locks.Held, 2, `a batch locks in key order, so it must hold "a" while it waits for "b"`)

		// This write makes a deadlock. The batch is younger, so it is the victim.
		put(t, txn, "a", "transaction")
		require.NoError(t, txn.Commit())

		require.NoError(t, <-batchResult, "Write must try again by itself")
		requireValue(t, db, "a", "batch", "the batch must apply after the transaction")
		requireValue(t, db, "b", "batch", "the batch must apply after the transaction")
	})
}

func TestATransactionWhoseContextHasEndedRollsBack(t *testing.T) {
	db := newTestDB(t, manualWork)
	ctx, cancel := context.WithCancel(t.Context())
	txn := db.BeginWaiting(ctx)
	put(t, txn, "a", "1")

	cancel()

	require.ErrorIs(t, txn.Commit(), context.Canceled, "Commit must report that the context has ended")
	requireAbsent(t, db, "a", "a cancelled transaction must change nothing")
	db.requireNoLocks()
}

func TestAPanicInOnWaitLeavesNoKeyLocked(t *testing.T) {
	opts := manualWork
	opts.OnWait = func(lock.Wait) {
		panic("in OnWait")
	}
	db := newTestDB(t, opts)
	holder := db.Begin()
	put(t, holder, "b", "1")

	// The batch gets the lock on "a", and then has to wait for "b".
	var batch engine.Batch
	batch.Put([]byte("a"), nil)
	batch.Put([]byte("b"), nil)
	write := func() {
		_ = db.Write(&batch, engine.WriteOptions{})
	}
	require.Panics(t, write, "the panic must reach the caller of Write")

	holder.Rollback()
	db.requireNoLocks()
}

func TestUnderReadOnlyATransactionReadsAndCannotWrite(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.close()
	db.opts.ReadOnly = true
	db.open()

	txn := db.Begin()
	requireValue(t, txn, "a", "1")
	require.ErrorIs(t, txn.Put([]byte("a"), nil), engine.ErrReadOnly, "Put must be refused at once")
	db.requireNoLocks()
}

// A Go map does not shrink when its keys are deleted. So a lock table that was
// only a map would keep the memory of its largest transaction.
func TestNothingStaysOfTheLocksOfAHugeTransaction(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.leaveReadLock("other") // This lock keeps the lock table from ever being empty.
	heapBefore := heapInUse()

	txn := db.Begin()
	for i := range 100_000 {
		put(t, txn, numberedKey(i), "")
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
