package engine_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// withWorkers has the workers on, and a memtable that one value of 1,000 bytes fills.
var withWorkers = engine.Options{MemtableSize: 1000}

// newDBWithHeldCompaction returns a DB with some tables in L0. Its worker has begun to
// compact them, and is held up until resume is called. It needs a synctest bubble.
func newDBWithHeldCompaction(t *testing.T, tables int) (db *testDB, resume func()) {
	t.Helper()
	db = newTestDB(t, manualWork)
	db.flushOverlappingTables(tables)
	db.close()

	// Nothing is left to recover, so the next table is the compaction's.
	arrived, resume := db.disk.StallNext(simdisk.Sync, ".sst")
	t.Cleanup(resume)
	db.opts = withWorkers
	db.open()
	synctest.Wait()
	select {
	case <-arrived:
	default:
		t.Fatalf("with %d tables in L0, a worker must start a compaction without waiting for a write", tables)
	}
	return db, resume
}

func TestAWorkerRunsItsJobForAsLongAsThatIsDue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		var due atomic.Int64
		isDue := func() bool { return due.Load() > 0 }
		db.InnerStartWorker(isDue, func() error {
			due.Add(-1)
			return nil
		})
		synctest.Wait()
		require.Zero(t, due.Load(), "the job must not run before it is due")

		for range 2 {
			due.Store(3)
			db.InnerWakeAll()
			synctest.Wait()
			require.Zero(t, due.Load(), "after one wakeAll, the worker must run all three jobs that are due")
		}
	})
}

func TestAWorkerEndsWhenItsJobFails(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		var runs atomic.Int64
		isDue := func() bool { return runs.Load() < 5 }
		db.InnerStartWorker(isDue, func() error {
			runs.Add(1)
			return simdisk.ErrIO
		})
		synctest.Wait()

		require.EqualValues(t, 1, runs.Load(), "the job must not be tried again")
	})
}

func TestAWorkerEndsWithoutItsJobWhenItsWaitFails(t *testing.T) {
	for name, stop := range map[string]func(db *testDB){
		"closed": func(db *testDB) { db.close() },
		"failed": func(db *testDB) { _ = db.InnerFail(simdisk.ErrIO) },
	} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			var runs atomic.Int64
			db.InnerStartWorker(func() bool { return false }, func() error {
				runs.Add(1)
				return simdisk.ErrIO
			})
			synctest.Wait()

			stop(db)
			synctest.Wait()
			require.Zero(t, runs.Load(), "the runs of a job that was never due, once the DB has %s", name)
		})
	}
}

func TestCloseWaitsForTheWorkersOfAFailedDBToo(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		pause, endJob := newPause(t)
		db.InnerStartWorker(func() bool { return true }, func() error {
			pause()
			return nil
		})
		synctest.Wait()
		_ = db.InnerFail(simdisk.ErrIO)

		closing := waittest.Start(db.Close)
		require.ErrorIs(t, closing.Result(), waittest.ErrStillWaiting, "Close must wait for the worker's job")
		endJob()
		require.ErrorIs(t, closing.Result(), simdisk.ErrIO, "Close, once the job has ended")
	})
}

func TestCloseWaitsUntilTheWorkersHaveEnded(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		gate := make(chan struct{})
		endJob := sync.OnceFunc(func() { close(gate) })
		t.Cleanup(endJob)
		db.InnerStartWorker(func() bool { return true }, func() error {
			<-gate
			// The job needs every mutex, so Close must hold none of them while it waits.
			return errors.Join(db.Flush(), db.CompactLevel(0))
		})
		synctest.Wait()

		closed := runUntilItWaits(db.Close)
		require.Empty(t, closed, "Close must wait for the worker's job")
		endJob()
		require.NoError(t, requireEnded(t, closed, "the worker has nothing left to do"), "Close")
	})
}

func TestWorkersFlushAndCompactUnasked(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, withWorkers)
		for round := 1; round <= 2*compaction.L0Trigger; round++ {
			db.put("a", "1")
			db.rotate()
			synctest.Wait()

			require.EqualValues(t, round, db.Stats().Flushes, "a worker must flush each immutable memtable")
			require.Len(t, db.tablesOfLevel(0), round%compaction.L0Trigger, "the tables in L0, after %d flushes", round)
		}
	})
}

func TestUnderManualWorkNothingHappensUnaskedAndNoWriteStalls(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, smallAndManual)
		db.flushOverlappingTables(compaction.L0Stop)
		db.put("b", "1")
		db.rotate()
		for range 3 {
			db.put("c", valueOfSize(2000))
		}
		synctest.Wait()

		stats := db.Stats()
		require.Equal(t, compaction.L0Stop, stats.Levels[0].Tables, "nobody has asked for a flush or a compaction")
		require.Zero(t, stats.Stalls, "no write may stall")
	})
}

func TestALongCompactionDoesNotHoldUpAFlush(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db, resume := newDBWithHeldCompaction(t, compaction.L0Trigger)
		defer resume()

		db.put("b", valueOfSize(2000))
		synctest.Wait()
		require.EqualValues(t, 1, db.Stats().Flushes, "the rotation and the flush must each have a goroutine that is free")
	})
}

func TestTheNextWriteReportsThatAWorkerHasFailed(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db, resume := newDBWithHeldCompaction(t, compaction.L0Trigger)
		db.disk.FailNext(simdisk.Sync, "MANIFEST", simdisk.ErrIO)
		resume()
		synctest.Wait()

		require.ErrorIs(t, db.Put([]byte("b"), []byte("1")), simdisk.ErrIO, "Put must report the compaction's error")
		requireValue(t, db, "a", "1", "reads must go on")
	})
}

func TestOneHugeWriteDoesNotStayInMemory(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, withWorkers)
		synctest.Wait()
		db.put("huge", valueOfSize(2000))
		synctest.Wait()

		require.Zero(t, db.Stats().MemtableBytes, "a memtable of twice its size must be flushed without waiting for another write")
	})
}

func TestAMemtableThatIsMerelyFullWaitsForTheNextWrite(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, withWorkers)
		db.put("a", valueOfSize(1800))
		db.InnerWakeAll()
		synctest.Wait()
		require.Zero(t, db.Stats().Flushes, "the memtable is full, but has less than twice its size")

		db.put("b", "1")
		synctest.Wait()
		require.Equal(t, []string{"a=" + valueOfSize(1800)}, db.entriesInTables(), "the next write must rotate first, and go to the new memtable")
		require.Zero(t, db.Stats().Stalls, "no write has had to wait")
	})
}

// A worker decides to rotate, and then has to get writeMu. Much may change meanwhile.
func TestAnEarlyRotationHappensOnlyIfItIsStillDue(t *testing.T) {
	for _, c := range []struct {
		state        string
		l0Tables     int
		hasImmutable bool
		valueSize    int
		isDue        bool
	}{
		{state: "a huge memtable", l0Tables: compaction.L0Stop - 1, valueSize: 2000, isDue: true},
		{state: "a memtable that is merely full", valueSize: 1800},
		{state: "a huge memtable and an immutable one", hasImmutable: true, valueSize: 2000},
		{state: "a huge memtable and a full L0", l0Tables: compaction.L0Stop, valueSize: 2000},
		{state: "a huge memtable and an L0 that is more than full", l0Tables: compaction.L0Stop + 1, valueSize: 2000},
	} {
		var begun []string
		opts := smallAndManual
		opts.Trace = noteWork(&begun)
		db := newTestDB(t, opts)
		db.flushOverlappingTables(c.l0Tables)
		if c.hasImmutable {
			db.put("b", "1")
			db.rotate()
		}
		db.put("c", valueOfSize(c.valueSize))

		begun = nil
		require.NoError(t, db.InnerRotateEarly(), "rotateEarly, with %s", c.state)
		if c.isDue {
			require.Equal(t, []string{"rotation"}, begun, "what rotateEarly did, with %s", c.state)
		} else {
			require.Empty(t, begun, "what rotateEarly did, with %s", c.state)
		}
	}
}

func TestAnEarlyRotationWaitsForAWriteInProgress(t *testing.T) {
	db := newTestDB(t, smallAndManual)
	db.put("a", valueOfSize(2000))
	written, resumeWrite := db.runUntilItSyncs(".wal", func() error { return db.Put([]byte("b"), []byte("1")) })

	rotated := runUntilItWaits(db.InnerRotateEarly)
	require.Empty(t, rotated, "rotateEarly must wait for writeMu")
	resumeWrite()
	require.NoError(t, <-written, "Put")
	require.NoError(t, <-rotated, "rotateEarly")
}

// Rotate has writeMu, and rotates the memtable while rotateEarly is waiting.
func TestAnEarlyRotationAsksWhetherItIsDueAfterItHasWaited(t *testing.T) {
	db := newTestDB(t, smallAndManual)
	db.put("a", valueOfSize(2000))
	first, resumeRotation := db.runUntilItSyncs("", db.Rotate)
	second := runUntilItWaits(db.InnerRotateEarly)

	resumeRotation()
	require.NoError(t, <-first, "Rotate")
	require.NoError(t, <-second, "rotateEarly")
	requireValue(t, db, "a", valueOfSize(2000), "a second rotation would put an empty memtable in the place of the immutable one")
}

func TestAnEarlyRotationRefusesAClosedDBAndReportsItsError(t *testing.T) {
	db := newTestDB(t, smallAndManual)
	db.put("a", valueOfSize(2000))
	db.close()
	require.ErrorIs(t, db.InnerRotateEarly(), engine.ErrClosed, "rotateEarly after Close")

	db.open()
	db.put("a", valueOfSize(2000))
	db.disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)
	require.ErrorIs(t, db.InnerRotateEarly(), simdisk.ErrIO, "rotateEarly, with a sync that fails")
}
