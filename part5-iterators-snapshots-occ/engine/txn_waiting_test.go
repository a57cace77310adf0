package engine_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAWaitingTransactionReadsWhatTheHolderCommits(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.put("balance", "50")
		holder := db.Begin()
		put(t, holder, "balance", "70")

		waiter := db.BeginWaiting(t.Context())
		var balance []byte
		read := waittest.Start(func() error {
			var err error
			balance, err = waiter.GetForUpdate([]byte("balance"))
			return err
		})
		require.ErrorIs(t, read.Result(), waittest.ErrStillWaiting, "the read must wait for the holder")
		requireValue(t, db, "balance", "50", "a plain Get must not wait")

		require.NoError(t, holder.Commit())
		require.NoError(t, read.Result(), "the read must go on once the holder has committed")
		require.Equal(t, "70", string(balance), "the value must be read after the wait, and not before it")
	})
}

func TestAWaitEndsWithItsContextAndRollsTheTransactionBack(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")
		ctx, cancel := context.WithCancel(t.Context())
		waiter := db.BeginWaiting(ctx)
		put(t, waiter, "b", "1")
		write := waittest.Start(func() error { return waiter.Put([]byte("a"), nil) })

		cancel()

		require.ErrorIs(t, write.Result(), context.Canceled, "the wait must end with the transaction's context")
		db.requireLocks([]string{"a shared"}, "only the holder's lock may be left")
		requireEveryCallFails(t, waiter, engine.ErrTxnDone, "after a cancelled wait")
	})
}

func TestATransactionWhoseContextHasEndedRollsBack(t *testing.T) {
	db := newTestDB(t, manualWork)
	ctx, cancel := context.WithCancel(t.Context())
	committer := db.BeginWaiting(ctx)
	put(t, committer, "a", "1")
	reader := db.BeginWaiting(ctx)
	put(t, reader, "b", "1")
	finished := db.BeginWaiting(ctx)
	require.NoError(t, finished.Commit())

	cancel()

	require.ErrorIs(t, committer.Commit(), context.Canceled, "Commit must report that the context has ended")
	requireAbsent(t, db, "a", "a cancelled transaction must change nothing")
	_, err := reader.Get([]byte("b"))
	require.ErrorIs(t, err, context.Canceled, "Get must report that the context has ended, even if it needs no lock")
	require.ErrorIs(t, err, engine.ErrTxnDone, "the error must also say that the transaction is over")
	db.requireNoLocks()
	require.NotErrorIs(t, finished.Commit(), context.Canceled, "a transaction that has committed must not be called cancelled")
}

func TestEachCallNoticesThatTheContextHasEnded(t *testing.T) {
	key := []byte("a")
	calls := map[string]func(*engine.LockingTxn) error{
		"Get":          func(txn *engine.LockingTxn) error { return errorOf(txn.Get(key)) },
		"GetForUpdate": func(txn *engine.LockingTxn) error { return errorOf(txn.GetForUpdate(key)) },
		"Put":          func(txn *engine.LockingTxn) error { return txn.Put(key, nil) },
		"Delete":       func(txn *engine.LockingTxn) error { return txn.Delete(key) },
		"Commit":       (*engine.LockingTxn).Commit,
	}
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		for name, call := range calls {
			ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, errors.New("a cause, which is not ctx.Err()"))
			defer cancel()
			txn := db.BeginWaiting(ctx)
			requireAbsent(t, txn, "b")
			waittest.AdvanceClock(time.Minute)

			err := call(txn)

			require.ErrorIs(t, err, context.DeadlineExceeded, "%s after the deadline", name)
			require.ErrorIs(t, err, engine.ErrTxnDone, "%s after the deadline", name)
			require.Zero(t, db.LockCount(), "the locks that are left by %s after the deadline", name)
		}
	})
}

func errorOf(_ []byte, err error) error { return err }

func TestTheEndOfAContextHidesNoEarlierCause(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")
		ctx, cancel := context.WithCancel(t.Context())
		timedOut := db.BeginWaiting(ctx)
		require.ErrorIs(t, timedOut.Delete([]byte("a")), engine.ErrLockTimeout)
		open := db.BeginWaiting(ctx)

		cancel()
		requireEveryCallFails(t, timedOut, engine.ErrLockTimeout, "after a timeout, and then the end of the context")
		db.close()
		requireEveryCallFails(t, open, engine.ErrClosed, "after the end of the context, and Close")
	})
}

func TestAWaitForAForgottenTransactionTimesOut(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")
		waiter := db.BeginWaiting(t.Context())

		require.ErrorIs(t, waiter.Put([]byte("a"), nil), engine.ErrLockTimeout, "the wait must not last for ever")
		requireEveryCallFails(t, waiter, engine.ErrLockTimeout, "after a timeout")
	})
}

// stallNextLogSync holds up the next sync of the WAL, until resume is called or the test ends.
func (db *testDB) stallNextLogSync() (resume func()) {
	_, resume = db.disk.StallNext(simdisk.Sync, ".wal")
	resume = sync.OnceFunc(resume)
	db.t.Cleanup(resume)
	return resume
}

func TestAWaitForACommitOnASlowDiskDoesNotTimeOut(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		holder := db.Begin()
		put(t, holder, "a", "1")
		resumeSync := db.stallNextLogSync()
		commit := waittest.Start(holder.Commit)
		waiter := db.BeginWaiting(t.Context())
		write := waittest.Start(func() error { return waiter.Put([]byte("a"), nil) })

		waittest.AdvanceClock(time.Minute)
		require.ErrorIs(t, write.Result(), waittest.ErrStillWaiting, "Commit must mark its owner as committing before it writes")

		resumeSync()
		require.NoError(t, commit.Result())
		require.NoError(t, write.Result(), "the waiter must get its lock after the commit")
	})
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

func TestAFailureEndsTheWaitsOfWritersAndNotThoseOfReaders(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		holder := db.Begin()
		put(t, holder, "a", "1")
		write := db.startPut("a", "2")
		read := waittest.Start(func() error {
			_, err := db.BeginWaiting(t.Context()).Get([]byte("a"))
			return err
		})

		db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
		require.ErrorIs(t, db.Put([]byte("b"), nil), simdisk.ErrIO)

		require.ErrorIs(t, write.Result(), simdisk.ErrIO, "a write that can no longer succeed must stop waiting")
		require.ErrorIs(t, db.Begin().Put([]byte("c"), nil), simdisk.ErrIO, "a transaction's Put must be refused at once")
		holder.Rollback()
		require.ErrorIs(t, read.Result(), engine.ErrNotFound, "reading must go on after a failed write")
	})
}

func TestExclusiveLocksAreRefusedWithTheFirstFailure(t *testing.T) {
	db := newTestDB(t, manualWork)
	holder := db.Begin()
	put(t, holder, "a", "1")

	failure := db.InnerFail(simdisk.ErrIO)
	require.ErrorIs(t, db.Begin().Delete([]byte("b")), failure, "a Delete must get the very error that fail has stored")

	_ = db.InnerFail(simdisk.ErrFull)
	require.ErrorIs(t, holder.Put([]byte("a"), nil), failure, "after a second failure, a Put must still get the first")
}

func TestAJobThatCloseInterruptsChangesNoRefusal(t *testing.T) {
	db := newTestDB(t, manualWork)
	_ = db.InnerFail(engine.ErrClosed)
	require.NoError(t, db.Begin().Delete([]byte("a")), "ErrClosed is no failure, so fail must refuse nothing")

	db.close()
	db.opts.ReadOnly = true
	db.open()
	_ = db.InnerFail(engine.ErrClosed)
	require.ErrorIs(t, db.Begin().Delete([]byte("a")), engine.ErrReadOnly, "ErrClosed is no failure, so fail must lift no refusal")
}
