package engine_test

import (
	"errors"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestTheImmutableMemtableIsGuardedByTheTreeMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireEachTakesTheTreeMutex(t, db, db.TreeCallsOfFlushes()...)
}

// requireInMemory checks how many bytes each of the two memtables has.
func (db *testDB) requireInMemory(memtable, immutable int64, history string) {
	db.t.Helper()
	layout, err := db.InspectLevels()
	require.NoError(db.t, err)
	require.Equal(db.t, memtable, layout.MemtableBytes, "the bytes in the memtable %s", history)
	require.Equal(db.t, immutable, layout.ImmutableBytes, "the bytes in the immutable memtable %s", history)
}

func TestRotateStartsANewMemtableAndANewLog(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	openBefore := db.disk.OpenFiles()
	db.rotate()
	db.put("c", "3")

	db.requireInMemory(98, 196, "after two puts, Rotate and a third put")
	requireValue(t, db, "a", "1", "the immutable memtable must be readable")
	require.Empty(t, db.files(".sst"), "Rotate must not flush the memtable that it freezes")
	require.Equal(t, openBefore, db.disk.OpenFiles(), "the old log must be closed")

	logs := db.files(".wal")
	require.Len(t, logs, 2, "the old log must stay beside the new one")
	want := map[string]int64{filepath.Base(logs[0]): 50, filepath.Base(logs[1]): 0}
	require.Equal(t, want, db.durableState().Synced, "the sizes that the rotation has put in STATE")
}

func TestAnEmptyMemtableIsNotRotated(t *testing.T) {
	db := newTestDB(t, manualWork)
	before := contentsOfDB(t, db.disk)
	db.rotate()
	db.flush()

	require.Equal(t, before, contentsOfDB(t, db.disk), "with nothing in memory, Rotate and Flush must change no file")
	require.Zero(t, db.Stats().Flushes, "Flushes, with nothing to flush")
}

func TestRotateFirstFlushesTheImmutableMemtableThatIsInItsWay(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")
	db.rotate()

	require.Equal(t, []string{"a@1=1"}, db.versionsInTables(), "the tables, after put a, Rotate, put b, Rotate")
	db.requireInMemory(0, 98, "after the second Rotate")
	require.EqualValues(t, 1, db.durableVersion().LastSeq, "LastSeq must be that of the last write in the table")

	db.rotate()
	db.requireInMemory(0, 0, "after a third Rotate, which has only b to flush")
}

func TestRotateWaitsForAWriteThatIsBeingSynced(t *testing.T) {
	db := newTestDB(t, manualWork)
	resume := db.pauseNext(simdisk.Sync, ".wal")
	write := startCall(func() error { return db.Put([]byte("a"), []byte("1")) })
	require.True(t, write.isWaiting, "Put must sync the log")

	rotation := startCall(db.Rotate)
	require.True(t, rotation.isWaiting, "Rotate must take writeMu, or a write could land in the old log and the new memtable")
	resume()
	require.NoError(t, write.result(), "Put")
	require.NoError(t, rotation.result(), "Rotate")
	db.requireInMemory(0, 98, "after a Put, and a Rotate that has waited for it")
}

func TestCloseRecordsTheSizeOfTheOlderLogToo(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.rotate()
	db.put("c", "3")
	db.close()

	logs := db.files(".wal")
	require.Len(t, logs, 2, "Close does not flush, so both logs must stay")
	synced := db.durableState().Synced
	require.EqualValues(t, 50, synced[filepath.Base(logs[0])], "the older log's size in STATE")
	require.EqualValues(t, 25, synced[filepath.Base(logs[1])], "the newer log's size in STATE")
}

// threeEntries has a memtable that three writes such as a=1 fill exactly.
var threeEntries = engine.Options{MemtableSize: 3 * 98}

func TestMakingRoomDoesNotWaitForItself(t *testing.T) {
	opts := threeEntries
	opts.FS = simdisk.New()
	db, err := engine.Open(dbDir, &opts)
	require.NoError(t, err)

	finished := waittest.Meanwhile(func() {
		for _, key := range []string{"a", "b", "c", "d"} {
			err = errors.Join(err, db.Put([]byte(key), []byte("1")))
		}
	})
	require.True(t, finished, "a Put that finds the memtable full waits for ever; does it take a mutex that it holds?")
	require.NoError(t, err, "Put")
	require.NoError(t, db.Close(), "Close")
}

// The tests below call synctest.Wait, so that they also hold if another goroutine flushes.

func TestAWriteThatFindsTheMemtableFullGetsItFlushed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, threeEntries)
		db.put("a", "1")
		db.put("b", "2")
		db.put("c", "3")
		synctest.Wait()
		db.requireInMemory(294, 0, "after three puts that just fill the memtable")

		db.put("d", "4")
		synctest.Wait()
		db.requireInMemory(98, 0, "after a fourth put")
		require.Equal(t, []string{"a@1=1", "b@2=2", "c@3=3"}, db.versionsInTables(), "the tables after a fourth put")

		db.crashAndRecover(simdisk.Loss{Names: simdisk.NamesKept})
		requireValue(t, db, "d", "4", "the write that caused the rotation must be in the new log")
	})
}

func TestAFullMemtableDoesNotReplaceAnImmutableOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, threeEntries)
		db.put("a", "1")
		db.rotate()
		for _, key := range []string{"b", "c", "d", "e"} {
			db.put(key, "2")
		}
		synctest.Wait()

		requireValue(t, db, "a", "1", "a was in the immutable memtable when the memtable filled up")
		require.EqualValues(t, 2, db.Stats().Flushes, "Flushes")
	})
}

func TestAnImmutableMemtableThatCannotBeFlushedStaysReadable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, threeEntries)
		db.put("a", "1")
		db.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)
		db.rotate()
		synctest.Wait()

		var err error
		for _, key := range []string{"b", "c", "d", "e"} {
			err = db.Put([]byte(key), []byte("2"))
		}
		require.ErrorIs(t, err, simdisk.ErrFull, "the fourth put needs room, and the flush of a has failed")
		requireValue(t, db, "a", "1", "no rotation may follow a flush that has failed")
	})
}

func TestAWriteThatCannotMakeRoomFailsAndLeavesNoTrace(t *testing.T) {
	db := newTestDB(t, threeEntries)
	db.put("a", "1")
	db.put("b", "2")
	db.put("c", "3")

	db.disk.FailNext(simdisk.Create, ".wal.tmp", simdisk.ErrFull)
	require.ErrorIs(t, db.Put([]byte("d"), []byte("4")), simdisk.ErrFull, "Put must report that the new log could not be made")
	require.ErrorIs(t, db.Sync(), simdisk.ErrFull, "a failed rotation must stop all writing")

	db.crashAndRecover(keepEverything)
	requireValue(t, db, "c", "3")
	requireAbsent(t, db, "d", "this write failed before it reached a log")
}

func TestUnderManualWorkNoWriteRotates(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 1})
	db.put("a", "1")
	db.put("b", "2")
	db.requireInMemory(196, 0, "after two puts under ManualWork, with a MemtableSize of 1")
}

func TestOnlyAWriteThatIsAcceptedMakesRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{MemtableSize: 3 * 98, NoSync: true})
		db.put("a", valueOfSize(200))
		require.ErrorIs(t, db.Put(nil, nil), engine.ErrEmptyKey)
		synctest.Wait()
		db.requireInMemory(297, 0, "after a put that more than fills the memtable, and one that is refused")

		db.delete("b")
		synctest.Wait()
		db.requireInMemory(97, 0, "after a delete that finds the memtable full")
	})
}
