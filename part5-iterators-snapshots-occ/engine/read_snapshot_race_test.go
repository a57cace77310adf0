package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/testkit/mutextest"
)

// In these tests a call is held up at the tree's mutex. Meanwhile, the test does what
// another goroutine might do at just that moment.

// whileHeldUp runs call on another goroutine. When that has stopped at the tree's
// mutex, it runs meanwhile. It then lets the call finish.
func (db *testDB) whileHeldUp(call, meanwhile func()) {
	letGo := db.HoldTree()
	_, done := mutextest.Start(call)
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
