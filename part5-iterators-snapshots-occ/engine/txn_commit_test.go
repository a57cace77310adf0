package engine_test

import (
	"fmt"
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
	var readErr error
	readDuringNextSync := func(key string) {
		readErr = nil
		db.disk.OnNext(simdisk.Sync, ".wal", func() error {
			rival := db.Begin()
			_, readErr = rival.Get([]byte(key))
			return nil
		})
	}

	txn := beginTransfer(db)
	readDuringNextSync("alice")
	require.NoError(t, txn.Commit())
	require.ErrorIs(t, readErr, engine.ErrLockConflict, "a transaction must hold its locks during its sync")

	readDuringNextSync("carol")
	db.put("carol", "1")
	require.ErrorIs(t, readErr, engine.ErrLockConflict, "a plain Put must hold its lock during its sync")

	db.requireNoLocks()
}

func TestAFailedCommitSaysSoAndReleasesItsLocks(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := beginTransfer(db)

	db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrFull)
	require.ErrorIs(t, txn.Commit(), simdisk.ErrFull, "Commit must report the failed write")

	db.requireNoLocks()
	next := db.Begin()
	requireBalances(t, next, "500", "500", "a failed commit must change nothing")
}

// A caller who gets an error from a commit may run the transaction again. So a
// commit that is durable must succeed, even if the flush that it sets off fails.
func TestADurableCommitNeverReportsAFailedFlush(t *testing.T) {
	db := newTestDB(t, tinySizes)
	db.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)

	committed := 0
	for {
		err := db.Update(t.Context(), func(txn *engine.LockingTxn) error {
			return txn.Put([]byte(numberedKey(committed)), []byte("value"))
		})
		if err != nil {
			break
		}
		db.requireNoLocks()
		committed++
	}

	db.crashAndRecover(simdisk.Loss{})
	requireValue(t, db, numberedKey(committed-1), "value", "the last commit that succeeded must survive")
	requireAbsent(t, db, numberedKey(committed), "the commit that reported the error must not have happened")
}
