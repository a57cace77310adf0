package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// These tests put the tree into each of the states that make a difference to the work.

// A treeState describes a tree whose memtable is full at 1,000 bytes.
type treeState struct {
	l0Tables      int
	hasImmutable  bool
	memtableBytes int
}

func (s treeState) memtableIsFull() bool { return s.memtableBytes >= 1000 }
func (s treeState) l0IsFull() bool       { return s.l0Tables >= compaction.L0Stop }

func (s treeState) stallsWriters() bool {
	return s.l0IsFull() || (s.hasImmutable && s.memtableIsFull())
}

func (s treeState) needsEarlyRotation() bool {
	return s.memtableBytes >= 2000 && !s.hasImmutable && !s.l0IsFull()
}

// memtableWith returns a memtable that has the key "m", with a value of the given size.
func memtableWith(valueSize int) *memtable.Memtable {
	mem := memtable.New()
	mem.Add(keys.New([]byte("m"), 1, record.Put), make([]byte, valueSize))
	return mem
}

// valueSizeFor returns the size of the value with which "m" takes so many bytes in a memtable.
func valueSizeFor(memtableBytes int) int {
	return memtableBytes - int(memtableWith(0).Size())
}

// A watchedDB lists the rotations, flushes and compactions that begin.
type watchedDB struct {
	*testDB
	begun []string
}

// newDBInState returns a DB that has no workers. The tables of its L0 have no files, so a
// compaction of them fails.
func newDBInState(t *testing.T, s treeState) *watchedDB {
	t.Helper()
	db := &watchedDB{}
	opts := smallAndManual
	opts.Trace = noteWork(&db.begun)
	db.testDB = newTestDB(t, opts)

	if s.hasImmutable {
		db.put("i", "1")
		db.rotate()
	}
	db.put("m", valueOfSize(valueSizeFor(s.memtableBytes)))
	db.InstallInMemory(addingTablesWithoutFiles(0, s.l0Tables, 100))
	db.begun = nil
	return db
}

// addingTablesWithoutFiles returns an edit that adds tables of the key "a" to a level.
func addingTablesWithoutFiles(level, count int, size int64) version.Edit {
	var edit version.Edit
	for i := range count {
		meta := &table.Meta{Number: uint64(1000*(level+1) + i), Size: size, Smallest: []byte("a"), Largest: []byte("a")}
		edit.Added[level] = append(edit.Added[level], meta)
	}
	return edit
}

// emptyL0 takes all tables out of L0, as a compaction would.
func (db *watchedDB) emptyL0() {
	var edit version.Edit
	for _, meta := range db.tablesOfLevel(0) {
		edit.Removed = append(edit.Removed, meta.Number)
	}
	db.InstallInMemory(edit)
}

// makeRoom calls the engine's makeRoom as a writer does.
func (db *watchedDB) makeRoom() error {
	db.InnerWriteMutex().Lock()
	defer db.InnerWriteMutex().Unlock()
	return db.InnerMakeRoom()
}

// writeMutexIsHeld reports whether somebody holds writeMu.
func (db *testDB) writeMutexIsHeld() bool {
	if !db.InnerWriteMutex().TryLock() {
		return true
	}
	db.InnerWriteMutex().Unlock()
	return false
}

// inEveryTreeState runs a check on a new DB for each state.
func inEveryTreeState(t *testing.T, check func(t *testing.T, db *watchedDB, s treeState)) {
	t.Helper()
	waittest.Bubble(t, func(t *testing.T) {
		for _, l0Tables := range []int{0, 3, 4, 11, 12, 13} {
			for _, hasImmutable := range []bool{false, true} {
				for _, memtableBytes := range []int{999, 1000, 1999, 2000} {
					s := treeState{l0Tables: l0Tables, hasImmutable: hasImmutable, memtableBytes: memtableBytes}
					check(t, newDBInState(t, s), s)
				}
			}
		}
	})
}

func TestIsOversizedJudgesTheMemtableThatItIsGiven(t *testing.T) {
	for _, ownBytes := range []int{500, 5000} {
		db := newDBInState(t, treeState{memtableBytes: ownBytes})
		for _, size := range []int{1999, 2000} {
			got := db.InnerIsOversized(memtableWith(valueSizeFor(size)))
			require.Equal(t, size == 2000, got, "isOversized of %d bytes, where 1000 are full and the tree's own memtable has %d", size, ownBytes)
		}
	}
}

func TestEachConditionIsTrueInJustTheRightStates(t *testing.T) {
	inEveryTreeState(t, func(t *testing.T, db *watchedDB, s treeState) {
		want := map[string]bool{
			"l0IsFull":           s.l0IsFull(),
			"flushIsDue":         s.hasImmutable,
			"compactionIsDue":    s.l0Tables >= compaction.L0Trigger,
			"earlyRotationIsDue": s.needsEarlyRotation(),
			"writerMustWait":     s.stallsWriters(),
		}
		for name, condition := range db.InnerConditions() {
			require.Equal(t, want[name], db.InnerIsTrueNow(condition), "%s, with %+v", name, s)
		}
	})
}

func TestAFullDeeperLevelMakesACompactionDueButStallsNobody(t *testing.T) {
	for level := 1; level < version.NumLevels; level++ {
		db := newDBInState(t, treeState{memtableBytes: 500})
		db.InstallInMemory(addingTablesWithoutFiles(level, 1, 1<<50))
		conditions := db.InnerConditions()

		isLast := level == version.NumLevels-1
		require.Equal(t, !isLast, db.InnerIsTrueNow(conditions["compactionIsDue"]), "compactionIsDue, with a huge L%d", level)
		require.False(t, db.InnerIsTrueNow(conditions["writerMustWait"]), "writerMustWait, with a huge L%d", level)
	}
}

func TestNextCompactionJudgesTheVersionThatItIsGiven(t *testing.T) {
	empty := &version.Version{}
	full := empty.Apply(addingTablesWithoutFiles(0, compaction.L0Trigger, 100))

	db := newDBInState(t, treeState{memtableBytes: 500})
	require.NotNil(t, db.InnerNextCompaction(full), "the given Version has a full L0, though the current one is empty")
	db.InstallInMemory(addingTablesWithoutFiles(0, compaction.L0Trigger, 100))
	require.Nil(t, db.InnerNextCompaction(empty), "the given Version is empty, though the current one has a full L0")
}

func TestStepPicksTheRightWorkInEveryState(t *testing.T) {
	inEveryTreeState(t, func(t *testing.T, db *watchedDB, s treeState) {
		var want []string
		switch {
		case s.hasImmutable:
			want = []string{"flush"}
		case s.memtableIsFull():
			want = []string{"rotation"}
		case s.l0Tables >= compaction.L0Trigger:
			want = []string{"compaction"}
		}

		worked, _ := db.Step() // A compaction fails here.
		require.Equal(t, want, db.begun, "the work of Step, with %+v", s)
		require.Equal(t, want != nil, worked, "whether Step has worked, with %+v", s)
	})
}

func TestAFailedDBDoesNoWorkInAnyState(t *testing.T) {
	inEveryTreeState(t, func(t *testing.T, db *watchedDB, s treeState) {
		require.ErrorIs(t, db.InnerFail(simdisk.ErrIO), simdisk.ErrIO)

		worked, err := db.Step()
		require.ErrorIs(t, err, simdisk.ErrIO, "Step, with %+v", s)
		require.False(t, worked, "whether Step has worked, with %+v", s)
		require.ErrorIs(t, db.InnerRotateEarly(), simdisk.ErrIO, "rotateEarly, with %+v", s)
		require.Empty(t, db.begun, "the work that has begun, with %+v", s)
	})
}

func TestMakeRoomStallsAndRotatesInJustTheRightStates(t *testing.T) {
	inEveryTreeState(t, func(t *testing.T, db *watchedDB, s treeState) {
		require.NoError(t, waittest.Start(db.makeRoom).Result(), "makeRoom under ManualWork, with %+v", s)
		require.Empty(t, db.begun, "the work of makeRoom under ManualWork, with %+v", s)

		db.ActAsIfThereWereWorkers()
		writer := waittest.Start(db.makeRoom)
		wantStalls := 0
		if s.stallsWriters() {
			wantStalls = 1
			require.ErrorIs(t, writer.Result(), waittest.ErrStillWaiting, "makeRoom must stall, with %+v", s)
			require.True(t, db.writeMutexIsHeld(), "a stalled writer must keep writeMu")
			require.Empty(t, db.begun, "the work of makeRoom before its stall, with %+v", s)
			db.emptyL0()
		}
		if s.hasImmutable && s.memtableIsFull() {
			require.ErrorIs(t, writer.Result(), waittest.ErrStillWaiting, "makeRoom must wait for the flush, with %+v", s)
			db.InnerDropImmutable()
		}
		require.NoError(t, writer.Result(), "makeRoom has room now, after starting with %+v", s)

		var want []string
		if s.memtableIsFull() {
			want = []string{"rotation"}
		}
		require.Equal(t, want, db.begun, "the work of makeRoom, with %+v", s)
		require.EqualValues(t, wantStalls, db.Stats().Stalls, "the stalls, with %+v", s)
	})
}

func TestAStallGoesOnIfTheFlushThatItWaitsForFillsL0(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newDBInState(t, treeState{l0Tables: compaction.L0Stop - 1, hasImmutable: true, memtableBytes: 1000})
		db.ActAsIfThereWereWorkers()
		writer := waittest.Start(db.makeRoom)

		require.Equal(t, "flush", nextStep(db.testDB, &db.begun))
		require.ErrorIs(t, writer.Result(), waittest.ErrStillWaiting, "makeRoom, once L0 is full")
		db.emptyL0()
		require.NoError(t, writer.Result(), "makeRoom, once L0 is empty")
		require.EqualValues(t, 1, db.Stats().Stalls, "the stalls, after one write has waited for two things")

		db.put("m", valueOfSize(1000))
		waittest.Start(db.makeRoom)
		require.EqualValues(t, 2, db.Stats().Stalls, "the stalls, once a second write waits")
	})
}

func TestMakeRoomReturnsTheErrorOfItsWaitOrItsRotation(t *testing.T) {
	for _, failing := range []string{"wait", "rotation after a wait", "rotation"} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newDBInState(t, treeState{hasImmutable: failing != "rotation", memtableBytes: 1000})
			db.ActAsIfThereWereWorkers()
			db.disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)
			writer := waittest.Start(db.makeRoom)

			want := simdisk.ErrIO
			if failing == "wait" {
				want = simdisk.ErrFull
				_ = db.InnerFail(want)
				require.ErrorIs(t, writer.Result(), want, "makeRoom, when its wait fails")
				require.Empty(t, db.begun, "the work of makeRoom after its wait has failed")
			}
			db.InnerDropImmutable()
			require.ErrorIs(t, writer.Result(), want, "makeRoom, when its %s fails", failing)
		})
	}
}

func TestNobodyAsksAConditionWithoutTheTreesMutex(t *testing.T) {
	db := newDBInState(t, treeState{memtableBytes: 500})
	db.ActAsIfThereWereWorkers()
	for name, call := range map[string]func(){
		"makeRoom":    func() { _ = db.makeRoom() },
		"rotateEarly": func() { _ = db.InnerRotateEarly() },
		"Step":        func() { _, _ = db.Step() },
	} {
		require.True(t, waittest.TakesMutex(db.TreeMutex(), call), "%s must ask through isTrueNow, but it returned while the test held tree.mu", name)
	}
}

func TestEveryRotationHoldsTheWriteMutexThroughout(t *testing.T) {
	for _, name := range []string{"rotateEarly", "Step"} {
		db := newDBInState(t, treeState{memtableBytes: 2000})
		var unguarded []string
		db.disk.SetHook(func(op simdisk.Op) error {
			if !db.writeMutexIsHeld() {
				unguarded = append(unguarded, fmt.Sprint(op))
			}
			return nil
		})

		var err error
		if name == "Step" {
			_, err = db.Step()
		} else {
			err = db.InnerRotateEarly()
		}
		db.disk.SetHook(nil)
		require.NoError(t, err, name)
		require.Equal(t, []string{"rotation"}, db.begun, "the work of %s", name)
		require.Empty(t, unguarded, "the disk operations that %s made without writeMu", name)
	}
}

func TestAnEarlyRotationNoticesAFailureThatCameWhileItWaited(t *testing.T) {
	db := newDBInState(t, treeState{memtableBytes: 2000})
	db.InnerWriteMutex().Lock()
	rotation := startCall(db.InnerRotateEarly)
	_ = db.InnerFail(simdisk.ErrIO)
	db.InnerWriteMutex().Unlock()

	require.ErrorIs(t, rotation.result(), simdisk.ErrIO, "rotateEarly must call checkWritable once it has writeMu")
	require.Empty(t, db.begun, "the work of rotateEarly in a failed DB")
}

func TestApplyWakesTheWorkersWheneverTheMemtableIsOversizedAndOnlyThen(t *testing.T) {
	deletion := record.Write{Kind: record.Delete, Key: []byte("m")}
	deletionBytes := int(memtableWith(0).Size())
	for _, bytesAfter := range []int{999, 1999, 2000, 5000} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newDBInState(t, treeState{memtableBytes: bytesAfter - deletionBytes})
			s := startSleeper(db.testDB)

			db.InnerApply(deletion)
			require.Equal(t, bytesAfter >= 2000, s.wasWoken(), "whether a delete that takes the memtable to %d bytes of 1000 wakes a sleeper", bytesAfter)
		})
	}
}

func TestApplyPublishesBeforeItWakesTheWorkers(t *testing.T) {
	db := newDBInState(t, treeState{memtableBytes: 2000})
	db.TreeMutex().Lock()
	isWaiting, done := waittest.StartUntilItWaits(func() {
		db.InnerApply(record.Write{Kind: record.Delete, Key: []byte("m")})
	})
	published := db.InnerReadSeq()
	db.TreeMutex().Unlock()
	<-done

	require.True(t, isWaiting, "apply must wake the workers with wakeAll, which takes tree.mu")
	require.Equal(t, 2, published, "the published number, when the second write wakes the workers")
}

func TestCompactNextPicksItsJobOnlyWhenItsTurnHasCome(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(compaction.L0Trigger)
	resume := db.pauseNext(simdisk.Sync, ".sst")
	first := startCall(func() error { return db.CompactLevel(0) })
	second := startCall(db.InnerCompactNext)

	resume()
	require.NoError(t, first.result(), "CompactLevel")
	require.NoError(t, second.result(), "compactNext, which has waited for a compaction of L0")
	require.EqualValues(t, 1, db.Stats().Compactions, "after the first compaction, no other is due")
}

// The test plays a writer that makes the memtable oversized, and then rotates it itself.
func TestAWorkerThatWaitsForTheWriteMutexHoldsUpNoOtherWork(t *testing.T) {
	letWorkersRun := func() { waittest.Meanwhile(func() { <-t.Context().Done() }) }
	db := newTestDB(t, withWorkers)
	db.InnerWriteMutex().Lock()
	db.InnerApply(record.Write{Kind: record.Put, Key: []byte("a"), Value: make([]byte, 2000)})
	letWorkersRun()
	err := db.InnerRotate()
	db.InnerApply(record.Write{Kind: record.Put, Key: []byte("b")})
	letWorkersRun()
	flushes := db.Stats().Flushes
	db.InnerWriteMutex().Unlock()
	letWorkersRun()

	require.NoError(t, err, "rotate")
	require.EqualValues(t, 1, flushes, "the flushes while writeMu is held; a stalled writer holds it until the flush has ended")
	require.EqualValues(t, 1, db.Stats().Flushes, "the flushes afterwards; the early rotation is not due any more")
}
