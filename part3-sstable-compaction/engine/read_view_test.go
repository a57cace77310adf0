package engine_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestViewsAndVersionsAreGuardedByTheTreeMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireEachTakesTheTreeMutex(t, db, db.TreeCallsOfReads()...)
}

func TestAViewTakesItsSequenceNumberUnderTheMutex(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(0, valueEntry("k", 101, "new"))

	db.TreeMutex().Lock()
	read := startCall(func() error {
		_, err := db.Get([]byte("k"))
		return err
	})
	db.PublishUpTo(101)
	db.TreeMutex().Unlock()

	require.NoError(t, read.result(), "k@101 was published while Get waited for tree.mu, so the view must include it")
	require.True(t, read.isWaiting, "Get must wait for tree.mu")
}

func TestAllOfAViewBelongsToOneInstant(t *testing.T) {
	db := newTestDB(t, manualWork)
	for range 3 {
		var before, got, after engine.View
		var err error
		waittest.CutIn(db.TreeMutex(),
			func() { got, err = db.TakeView() },
			func() { before = db.ReplaceAllThatAViewHas() },
			func() { after = db.ReplaceAllThatAViewHas() })

		require.NoError(t, err, "acquireView")
		require.True(t, got == before || got == after,
			"acquireView must read all four parts while it holds tree.mu once\nbefore %+v\nafter  %+v\ngot    %+v", before, after, got)
	}
}

func TestAWriteNeedsNoTreeMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireNoneTakesTheTreeMutex(t, db, db.TreeCallsOfWrites()...)
}

func TestAClosedDBGivesNoView(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.close()

	_, err := db.TakeView()
	require.ErrorIs(t, err, engine.ErrClosed, "acquireView after Close")
	require.False(t, db.treeIsLocked(), "acquireView must release tree.mu when it fails, too")
}

func TestAReadIgnoresWhatHappensAfterItHasBegun(t *testing.T) {
	for _, alsoFreeze := range []bool{false, true} {
		db := newHandBuiltDB(t)
		db.put("k", "old")
		db.FreezeMemtable()

		value, err := db.getInterrupted("k", func() {
			db.put("k", "new")
			if alsoFreeze {
				db.FreezeMemtable()
			}
		})
		require.NoError(t, err, "Get must go on with the memtables of its view")
		require.Equal(t, "old", value, "k=new was written after Get had taken its view")
	}
}

func TestAReadIgnoresLaterWritesToTheImmutableMemtableAndToTables(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(0, valueEntry("k", 101, "new"), valueEntry("k", 1, "old"))
	db.PublishUpTo(101)
	db.put("k", "newer")
	db.FreezeMemtable()
	db.PublishUpTo(100)

	value, err := db.getInterrupted("k", func() { db.PublishUpTo(102) })
	require.NoError(t, err)
	require.Equal(t, "old", value, "a read at 100 must see neither k@102 in the immutable memtable nor k@101 in the table")
}

func TestTheTraceOfAReadDescribesItsViewAndNotThePresent(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(1, valueEntry("k", 1, "old"))
	db.FreezeMemtable()

	var got []string
	_, err := db.GetAfter([]byte("k"), func() {
		db.put("k", "new")
		db.FreezeMemtable()
		db.addTable(0, valueEntry("k", 2, "in a later Version"))
		db.onEvent = func(event engine.Event) {
			switch event := event.(type) {
			case engine.ReadEvent:
				got = append(got, fmt.Sprint("read at ", event.ReadSeq))
			case engine.ProbeEvent:
				got = append(got, describeProbe(event.Probe))
			}
		}
	})
	require.NoError(t, err)
	want := []string{"read at 100", "memtable: not there", "immutable memtable: not there", "L1 table 101: k@1"}
	require.Equal(t, want, got, "the trace of a get whose view was taken before a put, a rotation and an install")
}

func TestAReadDoesNotHoldTheTreeMutexDuringIO(t *testing.T) {
	db := newHandBuiltDB(t)
	number := db.addTable(0, valueEntry("k", 1, "1"))
	var underMutex []simdisk.Op
	db.disk.SetHook(func(op simdisk.Op) error {
		if db.treeIsLocked() {
			underMutex = append(underMutex, op)
		}
		return nil
	})

	_, err := db.getInterrupted("k", func() { db.retireTable(number) })
	require.NoError(t, err)
	require.Empty(t, underMutex, "everybody would have to wait for these operations")
}

func TestATableIsDeletedWhenItsLastReaderHasFinished(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(1, valueEntry("stays", 1, "1"))
	first := db.addTable(0, valueEntry("j", 2, "1"))
	second := db.addTable(0, valueEntry("k", 3, "1"))
	openBefore := db.disk.OpenFiles()
	var openAtRemoval int
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Remove {
			openAtRemoval = db.disk.OpenFiles()
		}
		return nil
	})

	value, err := db.getInterrupted("k", func() {
		db.InstallInMemory(version.Edit{Removed: []uint64{first, second}})
		requireAbsent(t, db, "k", "a new read must use the new Version")
		require.Len(t, db.files(".sst"), 3, "the first read still needs its tables")
	})
	require.NoError(t, err, "Get must go on with the tables of its view")
	require.Equal(t, "1", value)
	require.Equal(t, []string{pathInDB("000101.sst")}, db.files(".sst"), "the read was the last to need tables 102 and 103")
	require.Equal(t, openBefore, openAtRemoval, "a table's file must be closed before it is deleted")
}

func TestEveryObsoleteTableIsClosedAndDeletedWithNoSync(t *testing.T) {
	db := newHandBuiltDB(t)
	var edit version.Edit
	for level := range version.NumLevels {
		edit.Removed = append(edit.Removed, db.addTable(level, valueEntry(numberedKey(level), 1, "1")))
		requireValue(t, db, numberedKey(level), "1")
	}
	done := map[simdisk.Kind]int{}
	db.disk.SetHook(func(op simdisk.Op) error {
		done[op.Kind]++
		return nil
	})
	db.InstallInMemory(edit)
	db.disk.SetHook(nil)

	require.Equal(t, map[simdisk.Kind]int{simdisk.Close: 7, simdisk.Remove: 7}, done, "the disk operations that delete 7 open tables")
	require.Empty(t, db.files(".sst"), "each table must be closed before it is deleted")
}

func TestAReadThatFailsStillDeletesWhatItWasTheLastToNeed(t *testing.T) {
	for _, key := range []string{"deleted", "absent", "", "unreadable"} {
		db := newHandBuiltDB(t)
		number := db.addTable(0, tombstoneEntry("deleted", 1), valueEntry("unreadable", 2, "1"))
		if key == "unreadable" {
			db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
		}

		_, err := db.getInterrupted(key, func() { db.retireTable(number) })
		require.Empty(t, db.files(".sst"), "the table was replaced during Get(%q), which returned the error %v", key, err)
	}
}

func TestAReadReleasesItsViewHoweverItEnds(t *testing.T) {
	for _, key := range []string{"found", "deleted", "absent", "", "unreadable"} {
		db := newHandBuiltDB(t)
		number := db.addTable(0, tombstoneEntry("deleted", 1), valueEntry("found", 2, "1"), valueEntry("unreadable", 3, "1"))
		if key == "unreadable" {
			db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
		}
		_, err := db.Get([]byte(key))

		db.retireTable(number)
		require.Empty(t, db.files(".sst"), "Get(%q) has returned the error %v, so nobody needs the table", key, err)
	}
}

func TestATableThatCannotBeDeletedDoesNoHarm(t *testing.T) {
	db := newHandBuiltDB(t)
	first := db.addTable(0, valueEntry("j", 1, "1"))
	second := db.addTable(0, valueEntry("k", 2, "1"))

	db.disk.FailNext(simdisk.Remove, ".sst", simdisk.ErrBusy)
	db.InstallInMemory(version.Edit{Removed: []uint64{first, second}})

	require.Len(t, db.files(".sst"), 1, "one of two tables could not be deleted, and the other must still go")
	require.NoError(t, db.Put([]byte("a"), nil), "a failed deletion must not stop the writes")
}

func TestAReadThatCloseInterruptsEndsWithErrClosed(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(0, valueEntry("k", 1, "1"))

	_, err := db.getInterrupted("k", db.close)
	require.ErrorIs(t, err, engine.ErrClosed, "Close has shut the table's file in the middle of the read")
}

func TestAReadThatSucceedsInSpiteOfCloseIsNoError(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(0, valueEntry("k", 1, "1"))

	err := db.InspectTables(func(keys.Entry) { db.close() })
	require.NoError(t, err, "readError(nil) must be nil, also after Close")
}

func TestOnlyCloseChangesTheErrorOfARead(t *testing.T) {
	db := newTestDB(t, manualWork)
	causes := []error{simdisk.ErrIO, engine.ErrCorrupt, fs.ErrClosed}
	requireReadErrors := func(isClosed bool, history string) {
		t.Helper()
		require.NoError(t, db.ReadError(nil), "readError(nil) %s", history)
		for _, cause := range causes {
			if isClosed {
				require.ErrorIs(t, db.ReadError(cause), engine.ErrClosed, "readError(%q) %s", cause, history)
			} else {
				require.Equal(t, cause, db.ReadError(cause), "readError(%q) %s", cause, history)
			}
		}
	}
	requireReadErrors(false, "while all is well")
	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrFull)
	require.Error(t, db.Put([]byte("a"), nil))
	requireReadErrors(false, "after a failed write")
	_ = db.Close() // It reports the failed write.
	requireReadErrors(true, "after a failed write and Close")

	db.opts.ReadOnly = true
	db.open()
	requireReadErrors(false, "under ReadOnly")
	db.close()
	requireReadErrors(true, "under ReadOnly, after Close")
}

func TestWhereverAReadFailsDuringCloseItEndsWithErrClosed(t *testing.T) {
	for nth := 1; ; nth++ {
		db := newHandBuiltDB(t)
		db.addTable(1, valueEntry("k", 1, "1"))
		db.addTable(0, valueEntry("a", 2, "1"), valueEntry("z", 3, "1"))
		failed := failNthOperation(db.disk, nth)

		_, err := db.getInterrupted("k", db.MarkClosed)
		db.disk.SetHook(nil)
		if failed.Kind == "" {
			return
		}
		require.ErrorIs(t, err, engine.ErrClosed, "Close had begun, and then operation %d of the Get, %q, failed", nth, failed)
	}
}

func TestAReadOnlyDBDeletesNoFile(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.close()
	db.opts.ReadOnly = true
	db.open()

	logs := db.files(".wal")
	db.RemoveFile(filepath.Base(logs[0]))
	require.Equal(t, logs, db.files(".wal"), "the logs, after removeFile of the first under ReadOnly")
}

func TestTheTableStoreMayBeClosedTwice(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(0, valueEntry("k", 1, "1"))
	openBefore := db.disk.OpenFiles()
	requireValue(t, db, "k", "1")

	for range 2 {
		db.CloseTables()
		require.Equal(t, openBefore, db.disk.OpenFiles(), "tableStore.close must close the table's file")
	}
}

func TestNoTableIsDeletedAfterCloseOrAfterAFailedWrite(t *testing.T) {
	for _, event := range []string{"Close", "a failed write"} {
		db := newHandBuiltDB(t)
		number := db.addTable(0, valueEntry("k", 1, "1"))

		var removed []simdisk.Op
		_, _ = db.getInterrupted("k", func() {
			db.retireTable(number)
			if event == "Close" {
				db.close()
			} else {
				db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrIO)
				require.Error(t, db.Put([]byte("a"), nil))
			}
			db.disk.SetHook(func(op simdisk.Op) error {
				if op.Kind == simdisk.Remove {
					removed = append(removed, op)
				}
				return nil
			})
		})
		require.Empty(t, removed, "a read that ends after %s must leave the directory alone", event)
	}
}

func TestCloseWaitsForADeletionThatHasBegun(t *testing.T) {
	db := newHandBuiltDB(t)
	number := db.addTable(0, valueEntry("k", 1, "1"))
	resume := db.pauseNext(simdisk.Remove, ".sst")
	deletion := startCall(func() error {
		db.retireTable(number)
		return nil
	})
	require.True(t, deletion.isWaiting, "the obsolete table must be deleted")

	closing := startCall(db.Close)
	require.True(t, closing.isWaiting, "Close must not unlock the directory while a file is being deleted")
	resume()
	require.NoError(t, deletion.result())
	require.NoError(t, closing.result(), "Close")
}

func TestADeletionChecksTheStatusOnlyWhenItsTurnHasCome(t *testing.T) {
	db := newHandBuiltDB(t)
	retire := func(number uint64) *startedCall {
		return startCall(func() error {
			db.retireTable(number)
			return nil
		})
	}
	firstTable := db.addTable(0, valueEntry("j", 1, "1"))
	secondTable := db.addTable(0, valueEntry("k", 2, "1"))
	resume := db.pauseNext(simdisk.Remove, ".sst")
	first := retire(firstTable)
	second := retire(secondTable)
	require.True(t, second.isWaiting, "the second deletion must wait for removeMu")

	db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrIO)
	require.Error(t, db.Put([]byte("a"), nil))
	resume()
	require.NoError(t, first.result())
	require.NoError(t, second.result())
	require.Len(t, db.files(".sst"), 1, "a write failed while the second deletion was waiting, so that one must not happen")
}
