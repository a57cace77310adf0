package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// startPut calls Put on another goroutine of a bubble.
func (db *testDB) startPut(key, value string) *waittest.Call {
	return waittest.Start(func() error { return db.Put([]byte(key), []byte(value)) })
}

// startWrite calls Write on another goroutine of a bubble.
func (db *testDB) startWrite(batch *engine.Batch) *waittest.Call {
	return waittest.Start(func() error { return db.Write(batch, engine.WriteOptions{}) })
}

func TestAPlainWriteWaitsForATransactionThatHasReadItsKey(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.write(batchOfPuts("50", "balance", "old"))
		txn := db.Begin()
		requireValue(t, txn, "balance", "50")
		requireValue(t, txn, "old", "50")

		plainPut := db.startPut("balance", "100")
		plainDelete := waittest.Start(func() error { return db.Delete([]byte("old")) })
		require.ErrorIs(t, plainPut.Result(), waittest.ErrStillWaiting, "Put must wait for a shared lock")
		require.ErrorIs(t, plainDelete.Result(), waittest.ErrStillWaiting, "Delete must wait for a shared lock")
		require.NoError(t, db.startPut("other", "1").Result(), "a write that waits must not hold up those to other keys")

		put(t, txn, "balance", "70")
		require.NoError(t, txn.Commit())
		require.NoError(t, plainPut.Result())
		require.NoError(t, plainDelete.Result())
		requireValue(t, db, "balance", "100", "the Put must come after the transaction")
		db.requireNoLocks()
	})
}

func TestABatchLocksEachOfItsKeysInKeyOrder(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		txn := db.Begin()
		requireAbsent(t, txn, "c")

		batch := batchOfPuts("1", "d", "b", "c", "b")
		batch.Delete([]byte("a"))
		write := db.startWrite(batch)

		want := []string{"a exclusive", "b exclusive", "c shared"}
		db.requireLocks(want, `a batch of d, b, c, b and a must hold "a" and "b" while it waits for "c"`)
		txn.Rollback()
		require.NoError(t, write.Result())
		db.requireNoLocks()
	})
}

func TestAPlainWriteKeepsItsLockUntilItIsVisible(t *testing.T) {
	var steps []string
	db := newTestDB(t, traceLockingSteps(&steps))
	steps = nil

	db.put("a", "1")

	require.Equal(t, []string{"lock", "publish", "unlock"}, steps, "the trace of a Put")
}

func TestAPlainWriteThatFailsReleasesItsLocks(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrFull)

	require.ErrorIs(t, db.Write(batchOfPuts("1", "a", "b"), engine.WriteOptions{}), simdisk.ErrFull)

	db.requireNoLocks()
}

func TestAPlainWriteGivesUpOnAnOpenTransaction(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("a")

		err := db.Put([]byte("a"), []byte("1"))

		require.ErrorIs(t, err, engine.ErrLockTimeout, "Put must respect the lock, and must not wait for ever")
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`, "the error must name the holder and the key")
		requireAbsent(t, db, "a", "a Put that timed out must change nothing")
	})
}

func TestABatchHasOneTimeoutForAllItsKeys(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{ManualWork: true, LockTimeout: time.Minute})
		db.leaveReadLock("z")
		db.startWrite(batchOfPuts("1", "a", "z"))
		waittest.AdvanceClock(time.Second)

		// This batch waits for "a" until the first gives up, and only then for "z".
		second := db.startWrite(batchOfPuts("2", "a", "z"))
		waittest.AdvanceClock(time.Minute * 5 / 4)

		require.ErrorIs(t, second.Result(), engine.ErrLockTimeout, "one transaction has been in the way for a timeout; all the claims must go to one Acquire")
		db.requireLocks([]string{"z shared"}, "a batch that gives up must keep no lock")
		require.Empty(t, db.loggedPayloads(), "a batch that gives up must write nothing")
	})
}

func TestALargeUnsyncedBatchLocksEveryKeyAndKeepsItsOwnOrder(t *testing.T) {
	const keyCount = 2000
	db := newTestDB(t, manualWork)
	var batch engine.Batch
	var writes []record.Write
	for i := range 2 * keyCount {
		key := []byte(numberedKey(i * 7 % keyCount))
		batch.Delete(key)
		writes = append(writes, record.Write{Kind: record.Delete, Key: key})
	}
	var lockCounts []int
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Write, ".wal") {
			lockCounts = append(lockCounts, db.LockCount())
		}
		return nil
	})

	require.NoError(t, db.Write(&batch, engine.WriteOptions{NoSync: true}))
	require.NoError(t, db.Write(&batch, engine.WriteOptions{NoSync: true}))

	require.Equal(t, []int{keyCount, keyCount}, lockCounts, "the locks that are held while a batch is logged, twice")
	inOrder := string(record.AppendTransaction(nil, writes))
	require.True(t, db.loggedPayloads()[1] == inOrder, "the claims are sorted, but the batch's writes must keep their order")
}

func TestAPlainWriteToAFailedDBAsksForNoLock(t *testing.T) {
	var steps []string
	db := newTestDB(t, traceLockingSteps(&steps))
	_ = db.InnerFail(simdisk.ErrIO)
	steps = nil

	require.ErrorIs(t, db.Put([]byte("a"), nil), simdisk.ErrIO)

	require.Empty(t, steps, "lockAndCommit must first check that the DB is writable")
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

func TestAPlainWriteWaitsForAnotherHoweverSlowTheDiskIs(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		resumeSync := db.stallNextLogSync()
		first := db.startPut("a", "1")
		second := db.startPut("a", "2")

		waittest.AdvanceClock(time.Minute)
		resumeSync()

		require.NoError(t, first.Result())
		require.NoError(t, second.Result(), "a wait for an owner of the kind PlainWrite must not time out")
		requireValue(t, db, "a", "2")
	})
}

func TestPlainWritesNeverFailEachOther(t *testing.T) {
	const keyCount = 4
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)

		var writers errgroup.Group
		for client := range 8 {
			writers.Go(func() error {
				for i := range 100 {
					// The writers meet on the same few keys, in either order.
					oneKey := numberedKey((client + i) % keyCount)
					otherKey := numberedKey(client * i % keyCount)
					if err := db.Write(batchOfPuts("", oneKey, otherKey), engine.WriteOptions{}); err != nil {
						return err
					}
				}
				return nil
			})
		}

		require.NoError(t, writers.Wait(), "a batch must not fail because of another batch")
		db.requireNoLocks()
	})
}
