package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/simdisk"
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
