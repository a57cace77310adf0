package engine_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/state"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
	"example.com/terrace/shared/vfs"
)

// zerosAtEnd returns the number of zeros with which a file ends.
func (db *testDB) zerosAtEnd(path string) int {
	db.t.Helper()
	data, err := vfs.ReadFile(db.disk, path)
	require.NoError(db.t, err)
	return len(data) - len(bytes.TrimRight(data, "\x00"))
}

func TestSyncedWritesDoNotEachMakeTheLogLonger(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("first", "value")
	sizeAfterFirst := db.disk.Used()

	for i := range 100 {
		db.put(numberedKey(i), "value")
	}

	require.Equal(t, sizeAfterFirst, db.disk.Used(), "the later records must go over the zeros that the first one added")
}

func TestTheZerosAreSyncedWithTheRecordAndLimitedByTheMemtableSize(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 1000})
	db.put("a", "1")

	db.powerOff(simdisk.Loss{})

	require.Equal(t, 1000, db.zerosAtEnd(db.files(".wal")[0]), "the zeros that survive a power cut, with a MemtableSize of 1000")
}

func TestUnsyncedWritesAddNoZeros(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	db.put("a", "1")

	require.Zero(t, db.zerosAtEnd(db.files(".wal")[0]), "zeros make only syncs faster")
}

func TestCloseCutsOffTheZeros(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	log := db.files(".wal")[0]
	require.NotZero(t, db.zerosAtEnd(log), "a synced write must add zeros")

	db.close()

	require.Zero(t, db.zerosAtEnd(log), "a closed database must not waste space")
}

func TestAGroupAddsZerosBetweenItsLastRecordAndItsSync(t *testing.T) {
	unsynced := []simdisk.Kind{simdisk.Write, simdisk.Write, simdisk.Write}
	synced := []simdisk.Kind{simdisk.Write, simdisk.Write, simdisk.Write, simdisk.Preallocate, simdisk.Sync}
	for _, wantsSync := range [][3]bool{{}, {true, false, false}, {false, true, false}, {false, false, true}, {true, true, true}} {
		db := newTestDB(t, manualWork)
		var operations []simdisk.Kind
		db.disk.SetHook(func(op simdisk.Op) error {
			if filepath.Ext(op.Path) == ".wal" {
				operations = append(operations, op.Kind)
			}
			return nil
		})

		require.NoError(t, db.writeGroupOfThree(wantsSync))

		want := synced
		if wantsSync == [3]bool{} {
			want = unsynced
		}
		require.Equal(t, want, operations, "what is done to the WAL for a group whose commits want the syncs %v", wantsSync)
	}
}

func TestAGroupThatCannotBeAppendedAddsNoZeros(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrIO)

	require.ErrorIs(t, db.Put([]byte("a"), []byte("1")), simdisk.ErrIO)

	require.Zero(t, db.zerosAtEnd(db.files(".wal")[0]), "after a failure, nothing more may be done to the WAL")
}

func TestCloseCutsOffTheZerosBeforeItSavesTheState(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")
	require.NoError(t, db.Write(batchOfPuts("3", "c"), engine.WriteOptions{NoSync: true}))
	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)

	require.ErrorIs(t, db.Close(), simdisk.ErrIO)

	require.Zero(t, db.zerosAtEnd(db.files(".wal")[1]), "saveState has failed, but the zeros must have gone before that")
}

func TestCloseLeavesTheLogOfAFailedDBAlone(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.ErrorIs(t, db.Put([]byte("b"), []byte("2")), simdisk.ErrIO)

	require.ErrorIs(t, db.Close(), simdisk.ErrIO)

	require.NotZero(t, db.zerosAtEnd(db.files(".wal")[0]), "after a failure, nothing more may be done to the WAL")
}

// Anywhere else, bytes after an older log's last intact record mean corruption.
func TestZerosAtTheEndOfAnOlderLogAreNotDamage(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")
	db.powerOff(simdisk.Loss{})
	require.NotZero(t, db.zerosAtEnd(db.files(".wal")[0]), "a rotation must leave the older log's zeros alone")

	db.open()

	requireValue(t, db, "a", "1")
	requireValue(t, db, "b", "2")
}

func TestAnOlderLogsRecordThatTurnsToZerosIsCorruption(t *testing.T) {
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
				clear(data[recordsLeft*recordSize:])
				return data
			})

			db.requireOpenReportsCorruption(olderLog)
		})
	}
}

func TestOnlyTheSizeInStateExcusesATornTailInAnOlderLog(t *testing.T) {
	const recordSize = wal.HeaderSize + 5
	cases := []struct{ recordsLeft, sizeInState int64 }{{0, 0}, {1, 0}, {2, recordSize}}
	for _, c := range cases {
		t.Run(fmt.Sprintf("%d of 3 records left and a size of %d", c.recordsLeft, c.sizeInState), func(t *testing.T) {
			db := newTestDB(t, manualWork)
			for range 3 {
				db.put("a", "1")
			}
			db.rotate()
			db.put("b", "2")
			db.powerOff(simdisk.Loss{})

			olderLog := db.files(".wal")[0]
			db.editFile(olderLog, func(data []byte) []byte {
				clear(data[c.recordsLeft*recordSize:])
				return data
			})
			// The newer log is known to end, and its one record must still count as evidence.
			newerLog := db.files(".wal")[1]
			sizes := map[string]int64{filepath.Base(olderLog): c.sizeInState, filepath.Base(newerLog): recordSize}
			require.NoError(t, state.Write(db.disk, dbDir, state.State{Part: 4, Synced: sizes}))

			db.requireOpenReportsCorruption(olderLog)
		})
	}
}

func TestAPowerCutWhileZerosAreAddedLosesNothing(t *testing.T) {
	// The zeros added at one time are limited by the memtable's size, so they soon run out.
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 64})
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")

	images := enginetest.CrashesDuring(db.disk, func() {
		db.put("c", valueOfSize(100))
		db.put("d", valueOfSize(100))
		db.close()
	})

	db.requireRecoveryFromEach(images, map[string]string{"a": "1", "b": "2"})
}

func TestADiskWithNoRoomForZerosStillTakesWrites(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.disk.SetCapacity(db.disk.Used() + 1000)

	for i := range 10 {
		db.put(numberedKey(i), "value")
	}

	require.Zero(t, db.zerosAtEnd(db.files(".wal")[0]), "the zeros that did fit must be given back")
	db.crashAndRecover(simdisk.Loss{})
	for i := range 10 {
		requireValue(t, db, numberedKey(i), "value")
	}
}

// A plainFS is a file system as a user might write it. Its files have only the
// methods of vfs.Writer, so they cannot be preallocated.
type plainFS struct{ vfs.FS }

type plainWriter struct{ vfs.Writer }

func (p plainFS) Append(path string) (vfs.Writer, error) {
	file, err := p.FS.Append(path)
	if err != nil {
		return nil, err
	}
	return plainWriter{file}, nil
}

func TestAFileSystemThatCannotPreallocateWorks(t *testing.T) {
	disk := simdisk.New()
	plain, err := engine.Open(dbDir, &engine.Options{FS: plainFS{disk}})
	require.NoError(t, err)
	put(t, plain, "a", "1")
	require.Less(t, disk.Used(), int64(1000), "the log must have no zeros")
	afterPowerCut := disk.AfterCrash(simdisk.Loss{})
	require.NoError(t, plain.Close())

	db := newTestDBOn(t, afterPowerCut, manualWork)

	requireValue(t, db, "a", "1")
}
