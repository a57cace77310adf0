package engine_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// A watchedStep is a disk operation or an event, with how things stood at that moment.
type watchedStep struct {
	name string // such as "sync .wal" or "FlushEvent"
	held []string
	imm  int64 // the bytes in the immutable memtable
}

type watchedSteps []watchedStep

// watch returns the steps that work takes.
func (db *handBuiltDB) watch(work func()) watchedSteps {
	var steps watchedSteps
	note := func(name string) {
		step := watchedStep{name: name, held: db.HeldMutexes()}
		if db.treeIsLocked() {
			db.t.Errorf("tree.mu must be free at %q", name)
		} else {
			layout, _ := db.InspectLevels() // During Close there is none.
			step.imm = layout.ImmutableBytes
		}
		steps = append(steps, step)
	}
	db.disk.SetHook(func(op simdisk.Op) error {
		note(fmt.Sprint(op.Kind, " ", strings.TrimLeft(filepath.Base(op.Path), "0123456789")))
		return nil
	})
	db.onEvent = func(event engine.Event) { note(strings.TrimPrefix(fmt.Sprintf("%T", event), "engine.")) }

	work()
	db.disk.SetHook(nil)
	db.onEvent = nil
	require.Empty(db.t, db.HeldMutexes(), "the mutexes that are still held at the end")
	return steps
}

// requireInOrder checks that the named steps all happen, and first do so in this order.
func (steps watchedSteps) requireInOrder(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, step := range steps {
		if slices.Contains(want, step.name) && !slices.Contains(got, step.name) {
			got = append(got, step.name)
		}
	}
	require.Equal(t, want, got, "the order of these steps")
}

// named returns the last step of that name.
func (steps watchedSteps) named(t *testing.T, name string) watchedStep {
	t.Helper()
	for _, step := range slices.Backward(steps) {
		if step.name == name {
			return step
		}
	}
	t.Fatalf("there must be a step %q", name)
	return watchedStep{}
}

func (steps watchedSteps) requireHeld(t *testing.T, name string, want ...string) {
	t.Helper()
	require.Equal(t, want, steps.named(t, name).held, "the mutexes that are held at %q", name)
}

func TestARotationTakesItsStepsInOrderUnderTheWriteMutex(t *testing.T) {
	db := newHandBuiltDB(t)
	db.close()
	db.opts.NoSync = true
	db.open()
	db.put("a", "1")

	steps := db.watch(db.rotate)
	require.Equal(t, "RotationEvent", steps[0].name, "the first step of a rotation")
	steps.requireInOrder(t, "sync .wal", "create .wal.tmp", "close .wal", "create STATE.tmp")
	for _, step := range steps {
		require.Contains(t, step.held, "writeMu", "the mutexes that are held at %q", step.name)
		require.Zero(t, step.imm, "the memtables are swapped last, but there is an immutable one at %q", step.name)
	}
}

func TestAFlushTakesItsStepsInOrderUnderTheRightMutexes(t *testing.T) {
	db := newHandBuiltDB(t)
	db.put("a", "1")

	steps := db.watch(db.flush)
	steps.requireInOrder(t, "RotationEvent", "FlushEvent", "create .sst", "sync .sst", "write MANIFEST", "sync MANIFEST", "InstallEvent", "remove .wal")
	steps.requireHeld(t, "FlushEvent", "flushMu")
	steps.requireHeld(t, "sync .sst", "flushMu")
	steps.requireHeld(t, "sync MANIFEST", "flushMu", "manifestMu")
	steps.requireHeld(t, "InstallEvent", "flushMu", "manifestMu")
	steps.requireHeld(t, "remove .wal", "flushMu", "removeMu")
	require.EqualValues(t, 98, steps.named(t, "remove .wal").imm, "the immutable memtable is dropped after its log is deleted")
}

func TestRotateHoldsTheWriteMutexWhileItFlushes(t *testing.T) {
	db := newHandBuiltDB(t)
	db.put("a", "1")
	db.rotate()
	db.put("b", "1")

	steps := db.watch(db.rotate)
	steps.requireInOrder(t, "FlushEvent", "remove .wal", "RotationEvent")
	steps.requireHeld(t, "sync .sst", "writeMu", "flushMu")
}

func TestAnInstallTracesAndThenDeletesUnderItsMutex(t *testing.T) {
	db := newHandBuiltDB(t)
	number := db.addTable(0, valueEntry("k", 1, "1"))

	steps := db.watch(func() {
		require.NoError(t, db.InstallDurably(version.Edit{Removed: []uint64{number}}))
	})
	steps.requireInOrder(t, "sync MANIFEST", "InstallEvent", "remove .sst")
	steps.requireHeld(t, "remove .sst", "manifestMu", "removeMu")
}

func TestTheMemtablesAreSwappedInOneInstant(t *testing.T) {
	db := newTestDB(t, manualWork)
	for range 3 {
		db.put("a", "1")
		var mem, imm int64
		waittest.AtFirstUnlock(db.TreeMutex(), db.RotateMemtable, func() { mem, imm = db.MemtableSizes() })
		require.EqualValues(t, 98, mem+imm, "a=1 must be in just one memtable whenever tree.mu is free, but they had %d and %d bytes", mem, imm)

		// The next round starts with no immutable memtable.
		db.DropImmutable()
	}
}

func TestAskingWhetherTheMemtableIsEmptyNeedsNoTreeMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireNoneTakesTheTreeMutex(t, db, db.MemtableIsEmptyCall())
}

func TestEachRotationPutsJustItsTwoLogsInState(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.close()
	db.open()
	for round := 1; round <= 3; round++ {
		for range round {
			db.put("a", "1")
		}
		db.rotate()
		logs := db.files(".wal")
		want := map[string]int64{filepath.Base(logs[0]): int64(25 * round), filepath.Base(logs[1]): 0}
		require.Equal(t, want, db.durableState().Synced, "the sizes in STATE after rotation %d", round)
	}

	want := db.durableState().Synced
	db.close()
	got := db.durableState().Synced
	require.Positive(t, got[filename.Manifest], "Close must record the manifest's size beside those of two logs")
	delete(got, filename.Manifest)
	require.Equal(t, want, got, "the sizes of the logs in STATE, after a rotation and Close")
}

func TestAnInstallThatHasWaitedBuildsOnTheOneBefore(t *testing.T) {
	db := newHandBuiltDB(t)
	startRemoval := func(number uint64) *startedCall {
		return startCall(func() error { return db.InstallDurably(version.Edit{Removed: []uint64{number}}) })
	}
	firstTable := db.addTable(0, valueEntry("j", 1, "1"))
	secondTable := db.addTable(0, valueEntry("k", 2, "1"))
	resume := db.pauseNext(simdisk.Sync, filename.Manifest)
	first := startRemoval(firstTable)
	second := startRemoval(secondTable)
	resume()

	require.NoError(t, first.result(), "the first install")
	require.NoError(t, second.result(), "the second install")
	require.Zero(t, db.tableCount(), "the tables that are left, when two installs at once have each removed one of two")
}

// heldWhenAJobFails returns the mutexes that will be held at the first call of background.fail.
func heldWhenAJobFails(db *testDB) *[]string {
	var held []string
	db.BeforeAJobFails(sync.OnceFunc(func() { held = db.HeldMutexes() }))
	return &held
}

func TestAnInstallThatFailsStopsTheWritesBeforeItLetsGo(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Write, simdisk.Sync} {
		db := newHandBuiltDB(t)
		number := db.addTable(0, valueEntry("k", 1, "1"))
		db.onEvent = func(event engine.Event) {
			t.Errorf("an install that fails must trace nothing, but it reported a %T", event)
		}
		held := heldWhenAJobFails(db.testDB)
		db.disk.FailNext(kind, filename.Manifest, simdisk.ErrIO)

		err := db.InstallDurably(version.Edit{Removed: []uint64{number}})
		require.Equal(t, []string{"manifestMu"}, *held, "the mutexes that are held when a failed %s goes to b.fail", kind)
		require.ErrorIs(t, err, db.StoredFailure(), "install must return what b.fail has returned")
		require.Equal(t, 1, db.tableCount(), "an edit whose %s has failed must not be installed", kind)
		require.Empty(t, db.HeldMutexes(), "the mutexes that are still held after the failure")
	}
}

func TestAFlushThatFailsStopsTheWritesBeforeItLetsGo(t *testing.T) {
	for _, file := range []string{".sst", filename.Manifest} {
		db := newTestDB(t, manualWork)
		db.put("a", "1")
		held := heldWhenAJobFails(db)
		db.disk.FailNext(simdisk.Sync, file, simdisk.ErrIO)

		err := db.Flush()
		history := "after a failed sync of " + file
		require.Contains(t, *held, "flushMu", "the mutexes that are held at the call of b.fail, %s", history)
		require.ErrorIs(t, err, db.StoredFailure(), "flush must return what b.fail has returned, %s", history)
		require.Zero(t, db.Stats().Flushes, "Flushes %s", history)
		require.Len(t, db.files(".wal"), 2, "the logs %s", history)
		db.requireInMemory(0, 98, history)
	}
}

func TestAFlushThatHasWaitedForOneThatFailedDoesNotTryAgain(t *testing.T) {
	db := newHandBuiltDB(t)
	db.put("a", "1")
	db.rotate()
	pause, resume := newPause(t)
	db.disk.OnNext(simdisk.Create, ".sst", func() error {
		pause()
		return simdisk.ErrIO
	})
	var isResumed atomic.Bool
	db.onEvent = func(event engine.Event) {
		if isResumed.Load() {
			t.Errorf("the second flush must check the status once it has flushMu, but it went on to a %T", event)
		}
	}
	first := startCall(db.FlushImmutable)
	second := startCall(db.FlushImmutable)
	isResumed.Store(true)
	resume()

	require.ErrorIs(t, first.result(), simdisk.ErrIO, "the first flush")
	require.ErrorIs(t, second.result(), simdisk.ErrIO, "the second flush")
}

func TestAfterAFailedWriteEvenAnEmptyMemtableIsNotFlushed(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrIO)
	require.Error(t, db.Put([]byte("a"), nil))

	require.ErrorIs(t, db.Rotate(), simdisk.ErrIO, "Rotate")
	require.ErrorIs(t, db.Flush(), simdisk.ErrIO, "Flush")
	require.ErrorIs(t, db.FlushImmutable(), simdisk.ErrIO, "background.flush")
	require.Empty(t, db.HeldMutexes(), "the mutexes that are still held after these refusals")
}

func TestAFlushWhoseLogCannotBeDeletedIsStillComplete(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.disk.FailNext(simdisk.Remove, ".wal", simdisk.ErrBusy)
	db.flush()

	db.requireInMemory(0, 0, "after a flush whose log has stayed")
	require.EqualValues(t, 1, db.Stats().Flushes, "Flushes")
	db.close()
	require.Len(t, db.files(".wal"), 1, "Close must delete the log that the flush has left")
}

func TestAFlushReleasesItsViewWhateverFails(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Create, simdisk.Write, simdisk.Sync, simdisk.SyncDir} {
		db := newHandBuiltDB(t)
		older := db.addTable(0, valueEntry("k", 1, "1"))
		db.put("a", "1")
		db.disk.OnNext(kind, "", func() error {
			db.retireTable(older)
			return simdisk.ErrIO
		})

		require.ErrorIs(t, db.WriteL0Table(), simdisk.ErrIO, "writeL0Table, when a %s fails", kind)
		require.NotContains(t, db.files(".sst"), pathInDB(filename.Table(older)),
			"writeL0Table was the last to need this table, and must delete it also after a failed %s", kind)
	}
}

func TestOnlyErrClosedIsNoFailure(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, cause := range []error{engine.ErrClosed, fmt.Errorf("cannot flush: %w", engine.ErrClosed)} {
		require.Equal(t, cause, db.FailWith(cause), "fail must return %q as it is", cause)
		require.NoError(t, db.StoredFailure(), "fail must not store %q", cause)
	}

	require.ErrorIs(t, db.FailWith(fs.ErrClosed), fs.ErrClosed)
	require.ErrorIs(t, db.StoredFailure(), fs.ErrClosed, "the error of a closed file is a failure like any other")
	require.ErrorIs(t, db.FailWith(simdisk.ErrIO), fs.ErrClosed, "a second failure must give the first one's error")
	require.Equal(t, engine.ErrClosed, db.FailWith(engine.ErrClosed), "fail must return ErrClosed also after a failure")
}

func TestCloseWaitsForAFlushWithoutTheWriteMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	flush, resume := startSlowFlush(db)
	closing := startCall(db.Close)

	held := db.HeldMutexes()
	resume()
	require.ErrorIs(t, flush.result(), engine.ErrClosed, "Flush")
	require.NoError(t, closing.result(), "Close")
	require.Equal(t, []string{"flushMu"}, held, "the mutexes that are held while Close waits for a flush")
	require.Empty(t, db.HeldMutexes(), "the mutexes that are still held after Close")
}

func TestAnEditThatFailsWhileCloseWaitsIsAFailure(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	pause, resume := newPause(t)
	db.disk.OnNext(simdisk.Sync, filename.Manifest, func() error {
		pause()
		return simdisk.ErrIO
	})
	flush := startCall(db.Flush)
	closing := startCall(db.Close)
	resume()

	require.ErrorIs(t, flush.result(), simdisk.ErrIO, "Flush")
	require.ErrorIs(t, closing.result(), simdisk.ErrIO, "Close")
	require.Len(t, db.files(".sst"), 1, "the manifest may name the table, so Close must leave it")
}

func TestCloseKeepsTheTableOfAFlushThatEndsWhileItWaits(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	resume := db.pauseNext(simdisk.Sync, filename.Manifest)
	flush := startCall(db.Flush)
	closing := startCall(db.Close)
	logsBefore := len(db.files(".wal"))
	resume()

	require.NoError(t, flush.result(), "the flush had written its edit before Close began")
	require.NoError(t, closing.result(), "Close")
	require.Len(t, db.files(".wal"), logsBefore-1, "Close must delete the log that the flush has left")
	db.open()
	requireValue(t, db, "a", "1")
}

func TestCloseDeletesLeftoversOnlyOnceItHasSavedTheState(t *testing.T) {
	closeWithLeftover := func(db *testDB, prepare func()) (isDeleted bool, err error) {
		directoryOf(db).writeFile("000090.sst", "a leftover")
		prepare()
		err = db.Close()
		return len(db.files(".sst")) == 0, err
	}

	for _, failing := range []simdisk.Op{{Kind: simdisk.Sync, Path: ".wal"}, {Kind: simdisk.Create, Path: "STATE.tmp"}, {Kind: simdisk.SyncDir}} {
		db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
		db.put("a", "1")
		isDeleted, err := closeWithLeftover(db, func() { db.disk.FailNext(failing.Kind, failing.Path, simdisk.ErrIO) })
		require.ErrorIs(t, err, simdisk.ErrIO, "Close, when %q fails", failing)
		require.False(t, isDeleted, "Close must delete nothing after %q has failed", failing)
	}

	db := newTestDB(t, manualWork)
	isDeleted, err := closeWithLeftover(db, func() {})
	require.NoError(t, err, "Close")
	require.True(t, isDeleted, "Close must delete a table that no Version has")

	db.opts.ReadOnly = true
	db.open()
	isDeleted, err = closeWithLeftover(db, func() {})
	require.NoError(t, err, "Close under ReadOnly")
	require.False(t, isDeleted, "Close must delete nothing under ReadOnly")
}
