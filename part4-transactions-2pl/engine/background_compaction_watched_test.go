package engine_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
)

// newDBWithThreeOutputs returns a DB in which a compaction of L0 writes three tables.
func newDBWithThreeOutputs(t *testing.T) *handBuiltDB {
	t.Helper()
	db := newHandBuiltDB(t)
	db.close()
	db.opts.TableSize = 1
	db.open()
	for _, key := range []string{"a", "b", "c"} {
		db.put(key, "1")
	}
	db.flush()
	db.flushOverlappingTables(1)
	return db
}

func TestACompactionTakesItsStepsInOrderAndHoldsOnlyItsOwnMutex(t *testing.T) {
	for _, method := range []string{"Compact", "CompactLevel"} {
		db := newDBWithThreeOutputs(t)
		before := db.Stats()
		steps := db.watch(func() {
			if method == "Compact" {
				db.compact()
			} else {
				db.compactLevel(0)
			}
		})

		require.Equal(t, "CompactionEvent", steps[0].name, "the first step of %s", method)
		steps.requireInOrder(t, "create .sst", "dirsync db", "sync MANIFEST", "InstallEvent", "remove .sst")
		for _, name := range []string{"CompactionEvent", "DropEvent", "create .sst", "sync .sst", "dirsync db"} {
			steps.requireHeld(t, name, "compactMu")
		}
		steps.requireHeld(t, "sync MANIFEST", "compactMu", "manifestMu")
		require.Contains(t, steps.named(t, "remove .sst").held, "compactMu", "the mutexes that are held when an input is deleted")

		after := db.Stats()
		var written int64
		for _, level := range after.Levels {
			written += level.Bytes
		}
		require.Equal(t, 3, db.tableCount(), "the outputs of %s", method)
		require.Equal(t, before.TableBytes+written, after.TableBytes, "TableBytes must count every output of %s", method)
		require.EqualValues(t, 1, after.Compactions, "Compactions, after one %s with three outputs", method)
	}
}

func TestACompactionThatKeepsNothingIsStillCountedAndInstalled(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	db.delete("a")
	db.flush()
	db.compactLevel(0)

	require.EqualValues(t, 1, db.Stats().Compactions, "Compactions")
	require.Zero(t, db.durableVersion().Size(), "the bytes in the manifest's tables")
}

func TestCompactLevelLeavesBothMemtablesAlone(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(2)
	db.put("b", "1")
	db.rotate()
	db.put("c", "1")
	db.compactLevel(0)

	db.requireInMemory(98, 98, "after CompactLevel(0)")
	db.crashAndRecover(keepEverything)
	requireValue(t, db, "b", "1", "the compaction's edit must leave both logs live")
	db.requirePublished(4, "after four puts, a compaction and a recovery")
}

func TestACompactionThatFailsStopsTheWritesBeforeItLetsGoAndDeletesNothing(t *testing.T) {
	for _, failing := range []simdisk.Op{{Kind: simdisk.Read, Path: ".sst"}, {Kind: simdisk.Sync, Path: ".sst"}, {Kind: simdisk.SyncDir}} {
		db := newDBWithThreeOutputs(t)
		held := heldWhenAJobFails(db.testDB)
		db.disk.SetHook(func(op simdisk.Op) error {
			if op.Kind == simdisk.Remove {
				t.Errorf("after a failure of %q, the files must stay where they are, but there was a %q", failing, op)
			}
			if op.Is(failing.Kind, failing.Path) {
				return simdisk.ErrIO
			}
			return nil
		})

		err := db.CompactLevel(0)
		require.Equal(t, []string{"compactMu"}, *held, "the mutexes that are held when a failure of %q goes to b.fail", failing)
		require.ErrorIs(t, err, db.StoredFailure(), "compact must return what b.fail has returned")
		require.Zero(t, db.Stats().Compactions, "Compactions, after a failure of %q", failing)
		require.Empty(t, db.HeldMutexes(), "the mutexes that are still held after a failure of %q", failing)
	}
}

func TestACompactionStartsNoTableOnceTheDBTakesNoWrites(t *testing.T) {
	for _, cause := range []error{engine.ErrClosed, simdisk.ErrIO} {
		for stopAfter := range 3 {
			db := newDBWithThreeOutputs(t)
			created := 0
			stopIfDue := func() {
				switch {
				case created != stopAfter:
				case errors.Is(cause, engine.ErrClosed):
					db.MarkClosed()
				default:
					_ = db.FailWith(cause) // The compaction returns the same error.
				}
			}
			db.onEvent = func(engine.Event) { stopIfDue() }
			db.disk.SetHook(func(op simdisk.Op) error {
				if op.Is(simdisk.Create, ".sst") {
					created++
					stopIfDue()
				}
				return nil
			})

			history := fmt.Sprintf("if %q comes when %d of its 3 tables have been begun", cause, stopAfter)
			require.ErrorIs(t, db.CompactLevel(0), cause, "CompactLevel, %s", history)
			require.Equal(t, stopAfter, created, "the tables that a compaction creates, %s", history)
			require.Len(t, db.files(".sst"), 2+stopAfter, "the inputs and the new tables must all stay, %s", history)
			require.Equal(t, 2, db.Stats().Levels[0].Tables, "the inputs must stay in L0, %s", history)
		}
	}
}

func TestACompactionThatHasWaitedChecksTheStatusWhenItsTurnComes(t *testing.T) {
	db := newDBWithThreeOutputs(t)
	pause, resume := newPause(t)
	db.disk.OnNext(simdisk.Sync, ".sst", func() error {
		pause()
		return simdisk.ErrIO
	})
	first := startCall(func() error { return db.CompactLevel(0) })
	second := startCall(func() error { return db.CompactLevel(3) })
	resume()

	require.ErrorIs(t, first.result(), simdisk.ErrIO, "the first CompactLevel")
	require.ErrorIs(t, second.result(), simdisk.ErrIO, "the second has nothing to merge, but the DB failed while it waited")
}

func TestCompactPicksItsTablesWhenItsTurnComes(t *testing.T) {
	db := newDBWithThreeOutputs(t)
	resume := db.pauseNext(simdisk.Sync, ".sst")
	first := startCall(func() error { return db.CompactLevel(0) })
	second := startCall(db.Compact)
	resume()

	require.NoError(t, first.result(), "CompactLevel")
	require.NoError(t, second.result(), "Compact, which has waited for a CompactLevel")
	require.Equal(t, []string{"a=1", "b=1", "c=1"}, db.entriesInTables())
	require.EqualValues(t, 2, db.Stats().Compactions, "Compact must merge also what is in one level already")
}

func TestCloseWaitsForAFlushAndACompactionWhicheverEndsFirst(t *testing.T) {
	for endsFirst := range 2 {
		db := newDBWithThreeOutputs(t)
		resumeCompaction := db.pauseNext(simdisk.Sync, ".sst")
		compacting := startCall(func() error { return db.CompactLevel(0) })
		flushing, resumeFlush := startSlowFlush(db.testDB)
		closing := startCall(db.Close)

		jobs := []*startedCall{compacting, flushing}
		resumes := []func(){resumeCompaction, resumeFlush}
		resumes[endsFirst]()
		require.ErrorIs(t, jobs[endsFirst].result(), engine.ErrClosed)
		waiting := startCall(closing.result)
		resumes[1-endsFirst]()

		require.ErrorIs(t, jobs[1-endsFirst].result(), engine.ErrClosed)
		require.NoError(t, waiting.result(), "Close")
		require.True(t, waiting.isWaiting, "Close must go on waiting when only the %s has ended", []string{"compaction", "flush"}[endsFirst])
		require.Empty(t, db.HeldMutexes(), "the mutexes that are still held after Close")
	}
}

func TestEvenATableThatOverlapsNothingIsRewrittenOnRequest(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(1)
	for level := range version.NumLevels - 1 {
		input := db.tablesOfLevel(level)[0]
		db.compactLevel(level)

		outputs := db.tablesOfLevel(level + 1)
		require.Len(t, outputs, 1, "the tables of L%d, after CompactLevel(%d)", level+1, level)
		require.NotEqual(t, input.Number, outputs[0].Number, "CompactLevel(%d) must write a new table", level)
		require.EqualValues(t, level+1, db.Stats().Compactions, "Compactions, after CompactLevel(%d)", level)
	}
}
