package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
)

func TestFlushMovesBothMemtablesIntoTablesAndDeletesTheirLogs(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.rotate()
	db.delete("a")
	db.flush()

	const history = "after put a, put b, Rotate, delete a and Flush"
	require.Equal(t, []string{"a@3 tombstone", "a@1=1", "b@2=2"}, db.versionsInTables(), "the tables %s", history)
	db.requireInMemory(0, 0, history)
	require.EqualValues(t, 2, db.Stats().Flushes, "Flushes %s", history)

	v := db.durableVersion()
	require.Len(t, v.Levels[0], 2, "the manifest's L0 %s", history)
	require.EqualValues(t, 3, v.LastSeq, "the manifest's LastSeq %s", history)
	require.Equal(t, []string{pathInDB(filename.Log(v.Log))}, db.files(".wal"), "only the log that the manifest names may be left")
}

func TestTheManifestKeepsEveryFlushWhenItIsRewritten(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range 12 {
		db.put(numberedKey(i), "1")
		db.flush()
		v := db.durableVersion()
		require.Len(t, v.Levels[0], i+1, "the manifest's L0 after flush %d", i+1)
		require.EqualValues(t, i+1, v.LastSeq, "the manifest's LastSeq after flush %d", i+1)
	}
}

func TestAFlushIsTracedAsARotationAFlushAndAnInstall(t *testing.T) {
	for memtableSize, reason := range map[int64]engine.RotationReason{98: engine.MemtableFull, 99: engine.RotationAskedFor} {
		var got []string
		opts := engine.Options{ManualWork: true, MemtableSize: memtableSize}
		opts.Trace = func(event engine.Event) {
			switch event := event.(type) {
			case engine.RotationEvent:
				got = append(got, fmt.Sprintf("rotating %d bytes, reason %d", event.Before.MemtableBytes, event.Reason))
			case engine.FlushEvent:
				got = append(got, fmt.Sprintf("flushing %d bytes, onto %d tables", event.Before.ImmutableBytes, len(event.Before.Levels[0])))
			case engine.InstallEvent:
				got = append(got, fmt.Sprintf("installed %d table, making %d", len(event.Edit.Added[0]), len(event.After.Levels[0])))
			}
		}
		db := newTestDB(t, opts)
		db.put("a", "1")
		db.flush()

		want := []string{fmt.Sprintf("rotating 98 bytes, reason %d", reason), "flushing 98 bytes, onto 0 tables", "installed 1 table, making 1"}
		require.Equal(t, want, got, "the trace of a Flush of a=1")
	}
}

// newDBWithTwoMemtables has writes in a table, the immutable memtable and the memtable.
func newDBWithTwoMemtables(t *testing.T) *testDB {
	t.Helper()
	db := newTestDB(t, manualWork)
	db.put("a", "table")
	db.put("b", "table")
	db.flush()
	db.put("a", "immutable memtable")
	db.rotate()
	db.delete("b")
	db.put("c", "memtable")
	return db
}

func requireDataOfTwoMemtables(db *testDB, history string) {
	db.t.Helper()
	requireValue(db.t, db, "a", "immutable memtable", history)
	requireAbsent(db.t, db, "b", history)
	requireValue(db.t, db, "c", "memtable", history)
	db.requirePublished(5, history)
}

func TestEveryWriteCanBeReadAtEachStepOfAFlush(t *testing.T) {
	for nth := 1; ; nth++ {
		db := newDBWithTwoMemtables(t)
		paused := make(chan simdisk.Op, 1)
		pause, resume := newPause(t)
		count := 0
		db.disk.SetHook(func(op simdisk.Op) error {
			// A read may have to wait for another read of a table, so we do not stop in those.
			if op.OnlyReads() {
				return nil
			}
			count++
			if count == nth {
				paused <- op
				pause()
			}
			return nil
		})
		flush := startCall(db.Flush)
		if !flush.isWaiting {
			db.disk.SetHook(nil)
			require.NoError(t, flush.result(), "Flush")
			return
		}

		require.NotEmpty(t, paused, "Flush is waiting, and not for the disk; does it take a mutex that it holds?")
		db.disk.SetHook(nil)
		history := fmt.Sprintf("while the flush is about to do %q", <-paused)
		require.False(t, db.treeIsLocked(), "tree.mu must be free %s", history)
		requireDataOfTwoMemtables(db, history)
		resume()
		require.NoError(t, flush.result(), "Flush")
	}
}

func TestAFlushChangesNothingElseUntilTheManifestIsSynced(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	resume := db.pauseNext(simdisk.Sync, filename.Manifest)
	flush := startCall(db.Flush)
	require.True(t, flush.isWaiting, "a flush must sync the manifest")

	const history = "while the flush's edit is not yet synced"
	require.False(t, db.treeIsLocked(), "tree.mu must be free %s", history)
	require.Len(t, db.files(".wal"), 2, "the old log must stay %s", history)
	db.requireInMemory(0, 98, history)
	require.Zero(t, db.tableCount(), "readers must not get the table %s", history)
	resume()
	require.NoError(t, flush.result(), "Flush")
}

func TestAFlushSurvivesAPowerCutAtEachStep(t *testing.T) {
	db := newDBWithTwoMemtables(t)
	requireSafeAtEachStep(t, db.disk, db.flush, requireDataOfTwoMemtables)
}

func TestStateVouchesOnlyForWhatARotationHasSynced(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	db.put("a", "1")
	db.put("b", "2")
	requireSafeAtEachStep(t, db.disk, db.rotate, func(db *testDB, history string) {
		_, err := db.Get([]byte("b"))
		if err == nil {
			requireValue(t, db, "a", "1", "b has survived", history)
		}
	})
}

func TestAFailureAtAnyStepOfAFlushStopsTheWritesAndLosesNothing(t *testing.T) {
	for nth := 1; ; nth++ {
		db := newDBWithTwoMemtables(t)
		failed := failNthOperation(db.disk, nth)
		err := db.Flush()
		db.disk.SetHook(nil)
		if failed.Kind == "" {
			require.NoError(t, err, "Flush, with no failure")
			return
		}

		history := fmt.Sprintf("after operation %d of a Flush, %q, has failed", nth, failed)
		if failed.Is(simdisk.Remove, ".wal") {
			require.NoError(t, err, "a log that stays does no harm, so Flush must succeed %s", history)
		}
		if err != nil || mustBeReported(*failed) || failed.Is(simdisk.Close, ".wal") {
			require.ErrorIs(t, err, simdisk.ErrIO, "Flush must return the disk's error %s", history)
			require.ErrorIs(t, err, db.StoredFailure(), "Flush must return what fail has stored %s", history)
			require.ErrorIs(t, db.Put([]byte("z"), nil), simdisk.ErrIO, "Put must be refused %s", history)
			require.ErrorIs(t, db.Flush(), simdisk.ErrIO, "another Flush must be refused %s", history)
		}
		requireDataOfTwoMemtables(db, history)

		_ = db.Close()
		require.Zero(t, db.disk.OpenFiles(), "Close must leave no file open %s", history)
		requireOpensAndPasses(t, db.disk.AfterCrash(simdisk.Loss{Names: simdisk.NamesKept}), history+", and a power cut", requireDataOfTwoMemtables)
		requireOpensAndPasses(t, db.disk, history+", and a reopening", requireDataOfTwoMemtables)
	}
}

func TestFlushAndRotateAreRefusedWhereAWriteWouldBe(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireRefusal := func(want error) {
		t.Helper()
		require.ErrorIs(t, db.Rotate(), want, "Rotate, even with nothing in memory")
		require.ErrorIs(t, db.Flush(), want, "Flush, even with nothing in memory")
	}
	db.close()
	requireRefusal(engine.ErrClosed)

	db.opts.ReadOnly = true
	db.open()
	requireRefusal(engine.ErrReadOnly)
}

// startSlowFlush returns a flush of a=1 that hangs in the sync of its table, until resume.
func startSlowFlush(db *testDB) (flush *startedCall, resume func()) {
	db.t.Helper()
	db.put("a", "1")
	resume = db.pauseNext(simdisk.Sync, ".sst")
	flush = startCall(db.Flush)
	require.True(db.t, flush.isWaiting, "Flush must sync a table")
	return flush, resume
}

func TestWritesGoOnWhileFlushWritesItsTable(t *testing.T) {
	db := newTestDB(t, manualWork)
	flush, resume := startSlowFlush(db)

	write := startCall(func() error { return db.Put([]byte("b"), []byte("2")) })
	require.False(t, write.isWaiting, "Flush must release writeMu after its rotation")
	require.NoError(t, write.result(), "Put")
	resume()
	require.NoError(t, flush.result(), "Flush")

	db.crashAndRecover(keepEverything)
	require.Equal(t, []string{"a@1=1", "b@2=2"}, db.versionsInTables(), "b was written during the flush of a, and then recovered")
}

func TestTwoFlushesAtOnceWriteTheMemtableOnce(t *testing.T) {
	db := newTestDB(t, manualWork)
	first, resume := startSlowFlush(db)

	second := startCall(db.Flush)
	require.True(t, second.isWaiting, "the second Flush must wait for the first")
	resume()
	require.NoError(t, first.result(), "the first Flush")
	require.NoError(t, second.result(), "the second Flush")
	require.Equal(t, []string{"a@1=1"}, db.versionsInTables())
}

func TestCloseWaitsForAFlushCutsItShortAndTidiesUp(t *testing.T) {
	db := newTestDB(t, manualWork)
	flush, resume := startSlowFlush(db)

	closing := startCall(db.Close)
	require.True(t, closing.isWaiting, "Close must not unlock the directory while a flush is writing to it")
	resume()
	require.ErrorIs(t, flush.result(), engine.ErrClosed, "a flush must not install its table after Close has begun")
	require.NoError(t, closing.result(), "a flush that Close has cut short is no failure")
	require.Empty(t, db.files(".sst"), "Close must delete the table that no manifest names")

	db.open()
	requireValue(t, db, "a", "1")
}

func TestAFlushThatGetsNoViewGivesUp(t *testing.T) {
	db := newHandBuiltDB(t)
	db.put("a", "1")
	pause, resume := newPause(t)
	db.onEvent = func(event engine.Event) {
		if _, isFlush := event.(engine.FlushEvent); isFlush {
			pause()
		}
	}
	flush := startCall(db.Flush)
	closing := startCall(db.Close)
	resume()

	require.ErrorIs(t, flush.result(), engine.ErrClosed, "Close began just before the flush took its view")
	require.NoError(t, closing.result(), "Close")
}

func TestCloseShutsATableBeforeItDeletesIt(t *testing.T) {
	db := newHandBuiltDB(t)
	number := db.addTable(0, valueEntry("k", 1, "1"))
	openBefore := db.disk.OpenFiles()
	requireValue(t, db, "k", "1")
	openAtRemoval := 0
	db.disk.OnNext(simdisk.Remove, ".sst", func() error {
		openAtRemoval = db.disk.OpenFiles()
		return nil
	})

	_, _ = db.getInterrupted("k", func() {
		db.retireTable(number)
		db.close()
	})
	require.Empty(t, db.files(".sst"), "Close must delete a table that only an unfinished read has kept")
	require.LessOrEqual(t, openAtRemoval, openBefore, "the table's file must be closed before it is deleted")
}

func TestAFlushKeepsTheOlderTablesUntilItHasWrittenItsOwn(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("old", "1")
	db.flush()
	older := db.durableVersion().Levels[0][0].Number
	olderPath := pathInDB(filename.Table(older))
	flush, resume := startSlowFlush(db)

	require.NoError(t, db.InstallDurably(version.Edit{Removed: []uint64{older}}))
	require.Contains(t, db.files(".sst"), olderPath, "writeL0Table must hold a view while it writes")
	resume()
	require.NoError(t, flush.result(), "Flush")
	require.NotContains(t, db.files(".sst"), olderPath, "the flush was the last to need this table, and must delete it")
	require.Equal(t, []string{"a@2=1"}, db.versionsInTables(), "the flush's edit must be applied to the Version of the time of its install")
}

func TestInstallsTakeTurnsAndNoneFollowsOneThatFailed(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	removal := version.Edit{Removed: []uint64{db.durableVersion().Levels[0][0].Number}}
	install := func() error { return db.InstallDurably(removal) }

	pause, resume := newPause(t)
	db.disk.OnNext(simdisk.Sync, filename.Manifest, func() error {
		pause()
		return simdisk.ErrIO
	})
	first := startCall(install)
	second := startCall(install)
	resume()

	require.ErrorIs(t, first.result(), simdisk.ErrIO, "install must report the failed sync")
	require.ErrorIs(t, second.result(), simdisk.ErrIO, "no edit may follow one that has failed")
	require.True(t, first.isWaiting && second.isWaiting, "the second install must wait for the first")
	require.Len(t, db.files(".sst"), 1, "no table may be deleted on the word of an edit that has failed")
}

func TestAnInstallDeletesTheTablesThatItMakesObsolete(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()

	require.NoError(t, db.InstallDurably(version.Edit{Removed: []uint64{db.durableVersion().Levels[0][0].Number}}))
	require.Empty(t, db.files(".sst"), "an edit has removed the only table, and nobody is reading it")
}
