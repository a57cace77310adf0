package engine_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/testkit/waittest"
)

// In these tests a call is held up at the tree's mutex. Meanwhile, the test does what
// another goroutine might do at just that moment.

// whileHeldUp runs call on another goroutine. When that has stopped at the tree's
// mutex, it runs meanwhile. It then lets the call finish.
func (db *testDB) whileHeldUp(call, meanwhile func()) {
	letGo := db.HoldTree()
	_, done := waittest.StartUntilItWaits(call)
	meanwhile()
	letGo()
	<-done
}

func TestASnapshotReadsItsSequenceNumberUnderTheLockThatRegistersIt(t *testing.T) {
	db := newTestDB(t, manualWork)

	var snapshot *engine.Snapshot
	db.whileHeldUp(
		func() { snapshot = db.GetSnapshot() },
		func() { db.SkipSequenceNumbers(5) },
	)

	require.EqualValues(t, 5, snapshot.Seq(), "by the time that the snapshot is registered, a compaction may have dropped what an earlier number sees")
}

func TestAReadChecksForAReleaseAfterItHasItsView(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	snapshot := db.GetSnapshot()

	var err error
	db.whileHeldUp(
		func() { _, err = snapshot.Get([]byte("a")) },
		func() { snapshot.MarkReleased() },
	)

	require.ErrorIs(t, err, engine.ErrClosed, "the view was taken after the Release, so it may lack the snapshot's versions")
}

func TestReleaseMarksTheSnapshotBeforeItRemovesIt(t *testing.T) {
	db := newTestDB(t, manualWork)
	snapshot := db.GetSnapshot()

	var wasMarked bool
	db.whileHeldUp(snapshot.Release, func() { wasMarked = snapshot.MarkReleased() })

	require.True(t, wasMarked, "a second Release at this moment must find that there is nothing left to do")
}

func TestAScanChecksForAReleaseAfterItHasItsView(t *testing.T) {
	db := newTestDB(t, manualWork)
	snapshot := db.GetSnapshot()

	var it *engine.DBIter
	db.whileHeldUp(
		func() { it = snapshot.NewIterator(nil, nil) },
		func() { snapshot.MarkReleased() },
	)

	require.ErrorIs(t, it.Close(), engine.ErrReleased, "the view was taken after the Release, so it may lack the snapshot's versions")
}

func TestSnapshotsAndScanCostsAreGuardedByTheTreesMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireEachTakesTheTreeMutex(t, db, db.TreeCallsOfSnapshots()...)
}

func TestAScanCostIsJudgedByTheTreeAsItIsUnderTheMutex(t *testing.T) {
	for _, place := range []engine.Probe{{}, inTable(7)} {
		db := newTestDB(t, manualWork)
		it := db.NewIterator(nil, nil)

		db.whileHeldUp(func() { it.ChargeScan(place, 1) }, db.ReplaceMemtableAndVersion)

		require.Zero(t, db.MemtableScanCost(), "the memtable was replaced while addScanCost waited for the mutex")
		require.Empty(t, db.TableScanCosts(), "the Version was replaced while addScanCost waited for the mutex")
		require.NoError(t, it.Close())
	}
}

// requireWakesAllWorkers checks that a call makes each of two sleepers look at its condition again.
func requireWakesAllWorkers(t *testing.T, db *testDB, call func(), what string) {
	t.Helper()
	var isOver atomic.Bool
	var sleepers []*waittest.Call
	for range 2 {
		sleepers = append(sleepers, waittest.Start(func() error { return db.InnerWaitUntil(isOver.Load) }))
	}
	defer db.InnerWakeAll()
	isOver.Store(true)

	call()
	synctest.Wait()

	for _, sleeper := range sleepers {
		require.NoError(t, sleeper.Result(), "%s must wake every worker", what)
	}
}

func TestAReleaseWakesAllWorkersWhateverOtherSnapshotsThereAre(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		var snapshots []*engine.Snapshot
		for range 4 {
			snapshots = append(snapshots, db.GetSnapshot())
			db.put("k", "")
		}
		db.flush()

		for _, seq := range []int{1, 3, 0, 2} {
			what := fmt.Sprintf("after a flush up to 4, the Release of the snapshot at %d", seq)
			requireWakesAllWorkers(t, db, snapshots[seq].Release, what)
		}
	})
}

func TestEvenASmallScanCostWakesAllWorkers(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		it := db.NewIterator(nil, nil)

		requireWakesAllWorkers(t, db, func() { it.ChargeScan(engine.Probe{}, 1) }, "a cost in the memtable")
		requireWakesAllWorkers(t, db, func() { it.ChargeScan(inTable(7), 1) }, "a cost in a table")
		require.NoError(t, it.Close())
	})
}
