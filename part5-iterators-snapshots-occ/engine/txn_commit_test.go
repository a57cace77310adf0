package engine_test

import (
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// beginTransfer gives two accounts 500 each. It returns an open transaction that
// moves 100 from Alice to Bob.
func beginTransfer(db *testDB) *engine.LockingTxn {
	db.t.Helper()
	db.put("alice", "500")
	db.put("bob", "500")
	txn := db.Begin()
	put(db.t, txn, "alice", "400")
	put(db.t, txn, "bob", "600")
	return txn
}

// requireBalances checks the two accounts of beginTransfer.
func requireBalances(t *testing.T, from getter, alice, bob, promise string) {
	t.Helper()
	requireValue(t, from, "alice", alice, promise)
	requireValue(t, from, "bob", bob, promise)
}

func TestACommitIsOneRecordWithTheLastWriteToEachKeyInKeyOrder(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.Begin()
	put(t, txn, "b", "9")
	put(t, txn, "a", "9")
	require.NoError(t, txn.Delete([]byte("b")))
	put(t, txn, "a", "1")
	require.NoError(t, txn.Commit())

	want := "\x03\x02" + "\x01\x01a\x011" + "\x02\x01b"
	require.Equal(t, []string{want}, db.loggedPayloads(), "the record of PUT b 9, PUT a 9, DELETE b and PUT a 1")

	// With this many keys, a map's order is not the sorted one by chance.
	txn = db.Begin()
	var sorted []string
	for i := range 100 {
		put(t, txn, numberedKey(99-i), "1")
		sorted = append(sorted, numberedKey(i))
	}
	require.NoError(t, txn.Commit())
	db.write(batchOfPuts("1", sorted...))

	payloads := db.loggedPayloads()
	require.Equal(t, payloads[2], payloads[1], "the record of 100 puts must be that of a batch of them in key order")
}

func TestATransferIsWholeOrAbsentWhereverItsRecordIsCut(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := beginTransfer(db)
	recordStart := db.Stats().LogBytes
	require.NoError(t, txn.Commit())
	recordEnd := db.Stats().LogBytes
	logPath := db.files(".wal")[0]
	db.powerOff(simdisk.Loss{})
	undamaged := db.disk

	for cut := recordStart; cut <= recordEnd; cut++ {
		// The file may end at the cut, or go on with zeros to the record's end or beyond.
		for _, fileSize := range []int64{cut, recordEnd, recordEnd + 100} {
			db.disk = undamaged.AfterCrash(simdisk.Loss{})
			db.editFile(logPath, func(data []byte) []byte {
				torn := make([]byte, fileSize)
				copy(torn, data[:cut])
				return torn
			})
			db.open()

			damage := fmt.Sprintf("the WAL was cut at byte %d and has %d bytes", cut, fileSize)
			if cut == recordEnd {
				requireBalances(t, db, "400", "600", "a whole record must apply; "+damage)
			} else {
				requireBalances(t, db, "500", "500", "nothing of a torn record may apply; "+damage)
			}
			db.close()
		}
	}
}

func TestACrashBetweenLogAndMemtableRecoversEverything(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := beginTransfer(db)

	// The hook runs when the record is in the WAL, and not yet in the memtable.
	var crashImage *simdisk.Disk
	db.disk.OnNext(simdisk.Sync, ".wal", func() error {
		requireBalances(t, db, "500", "500", "a commit must not be visible before it is durable")
		crashImage = db.disk.AfterCrash(simdisk.Loss{Data: simdisk.DataKept})
		return nil
	})
	require.NoError(t, txn.Commit())
	db.close()

	db.disk = crashImage
	db.open()
	requireBalances(t, db, "400", "600", "recovery must apply a commit whose record reached the disk")
}

func TestLocksAreHeldUntilTheCommitIsDurable(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := beginTransfer(db)
	requireAbsent(t, txn, "carol")
	var heldDuringSync []string
	db.disk.OnNext(simdisk.Sync, ".wal", func() error {
		heldDuringSync = db.heldLocks()
		return nil
	})

	require.NoError(t, txn.Commit())

	want := []string{"alice exclusive", "bob exclusive", "carol shared"}
	require.Equal(t, want, heldDuringSync, "a commit must sync, and hold all its locks meanwhile")
	db.requireNoLocks()
}

func TestAnOpenTransactionLeavesNothingAfterACrash(t *testing.T) {
	db := newTestDB(t, manualWork)
	beginTransfer(db)

	db.crashAndRecover(simdisk.Loss{Data: simdisk.DataKept})

	requireBalances(t, db, "500", "500", "nothing may reach the WAL before the commit")
	db.requireNoLocks()
}

func TestAFailedCommitSaysSoAndReleasesItsLocks(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := beginTransfer(db)

	db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrFull)
	require.ErrorIs(t, txn.Commit(), simdisk.ErrFull, "Commit must report the failed write")

	db.requireNoLocks()
	require.ErrorIs(t, txn.Commit(), engine.ErrTxnDone, "a failed commit must end the transaction too")
	next := db.Begin()
	requireBalances(t, next, "500", "500", "a failed commit must change nothing")
}

func TestAfterAFailedSyncOnlyATransactionWithNoWritesCommits(t *testing.T) {
	db := newTestDB(t, manualWork)
	first := beginTransfer(db)
	second := db.Begin()
	put(t, second, "carol", "1")
	reader := db.Begin()
	requireAbsent(t, reader, "dave")

	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.ErrorIs(t, first.Commit(), simdisk.ErrIO, "Commit must report the failed sync")

	require.ErrorIs(t, second.Commit(), simdisk.ErrIO, "a later Commit must report the failure too")
	requireAbsent(t, reader, "erin", "reading must go on after a failure")
	require.NoError(t, reader.Commit(), "a Commit with no writes needs no log")
	db.requireNoLocks()
	for _, txn := range []*engine.LockingTxn{first, second, reader} {
		requireEveryCallFails(t, txn, engine.ErrTxnDone, "after Commit")
	}
}

func TestUnderNoSyncACommitIsNotSynced(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})

	require.NoError(t, beginTransfer(db).Commit())

	require.Zero(t, db.Stats().CommitSyncs, "a commit must be as durable as a Put, and no more")
}

func TestACommitGoesStraightToTheCommitQueue(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := beginTransfer(db)
	var stack string
	db.disk.OnNext(simdisk.Write, ".wal", func() error {
		stack = string(debug.Stack())
		return nil
	})

	require.NoError(t, txn.Commit())

	require.Contains(t, stack, ".submit(", "Commit must call submit")
	require.NotContains(t, stack, ".lockAndCommit(", "lockAndCommit is for writes that have no locks yet")
}

// A caller who gets an error from a commit may run the transaction again. So a
// commit that is durable must succeed, even if the flush that it sets off fails.
func TestADurableCommitNeverReportsAFailedFlush(t *testing.T) {
	db := newTestDB(t, tinySizes)
	db.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)

	committed := 0
	for {
		txn := db.Begin()
		putErr := txn.Put([]byte(numberedKey(committed)), []byte("value"))
		commitErr := txn.Commit()
		if putErr != nil || commitErr != nil {
			break
		}
		db.requireNoLocks()
		committed++
		require.Less(t, committed, 1000, "the memtables are full by now, so a commit must have reported the failed flush")
	}

	db.crashAndRecover(simdisk.Loss{})
	requireValue(t, db, numberedKey(committed-1), "value", "the last commit that succeeded must survive")
	requireAbsent(t, db, numberedKey(committed), "the commit that reported the error must not have happened")
}
