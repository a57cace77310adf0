package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

// If a power cut kept the newer WAL and took the end of the older one, a later
// write would survive without an earlier one.
func TestThereIsNoHoleBetweenTwoLogs(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")
	require.NoError(t, db.Sync())

	db.crashAndRecover(simdisk.Loss{})

	requireValue(t, db, "a", "1", "a rotation must sync the WAL that it leaves")
	requireValue(t, db, "b", "2", "Sync must make the newest WAL durable")
}

// A crash can tear only the newest WAL, since each older one was synced.
func TestDamageAtTheEndOfAnOlderLogIsNoTornTail(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	recordSize := db.Stats().LogBytes
	db.rotate()
	db.put("b", "2")
	db.powerOff(simdisk.Loss{})

	olderLog := db.files(".wal")[0]
	db.editFile(olderLog, func(data []byte) []byte {
		return data[:recordSize-1]
	})

	db.requireOpenReportsCorruption(olderLog)
}

// No checksum can show this damage, because every record that is left is whole.
func TestAnOlderLogThatLostWholeRecordsIsCorruption(t *testing.T) {
	for _, recordsLeft := range []int64{1, 0} {
		t.Run(fmt.Sprintf("%d of 2 records left", recordsLeft), func(t *testing.T) {
			db := newTestDB(t, manualWork)
			db.put("a", "1")
			recordSize := db.Stats().LogBytes
			db.put("b", "2")
			db.rotate()
			db.put("c", "3")
			db.powerOff(simdisk.Loss{})

			olderLog := db.files(".wal")[0]
			db.editFile(olderLog, func(data []byte) []byte {
				return data[:recordsLeft*recordSize]
			})

			db.requireOpenReportsCorruption(olderLog)
		})
	}
}

func TestAMissingNewestLogIsCorruption(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")
	db.powerOff(simdisk.Loss{})

	newestLog := db.files(".wal")[1]
	require.NoError(t, db.disk.Remove(newestLog))

	db.requireOpenReportsCorruption(newestLog)
}

func TestALogLargerThanAMemtableIsRecoveredInPieces(t *testing.T) {
	const writes = 100
	const keys = 40
	db := newTestDB(t, manualWork)
	for i := range writes {
		db.put(numberedKey(i%keys), fmt.Sprintf("write %03d", i))
	}

	db.opts.MemtableSize = 2 << 10
	db.crashAndRecover(simdisk.Loss{})

	require.Greater(t, db.tableCount(), 3, "recovery must flush each time that the memtable is full")
	for i := writes - keys; i < writes; i++ {
		requireValue(t, db, numberedKey(i%keys), fmt.Sprintf("write %03d", i), "the last write of a key must win")
	}
}

// Recovery flushes this WAL in several pieces, and the power fails again
// somewhere among them.
func TestALogOutlastsEveryFlushOfItsRecovery(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.put("c", "3")
	db.put("d", "4")
	db.put("e", "5")
	db.put("a", "6")
	db.powerOff(simdisk.Loss{})

	db.opts.MemtableSize = 150 // A memtable of this size holds two entries.
	images := enginetest.CrashesDuring(db.disk, db.open)

	db.requireRecoveryFromEach(images, map[string]string{"a": "6", "b": "2", "c": "3", "d": "4", "e": "5"})
}
