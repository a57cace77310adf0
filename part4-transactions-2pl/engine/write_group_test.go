package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// writeGroupOfThree passes writeGroup three commits, which put "a", "b" and "c". The
// arguments say which of them ask for a sync.
func (db *testDB) writeGroupOfThree(wantsSync [3]bool) error {
	var batches []*engine.Batch
	var options []engine.WriteOptions
	for i, key := range []string{"a", "b", "c"} {
		batches = append(batches, batchOfPuts("1", key))
		options = append(options, engine.WriteOptions{NoSync: !wantsSync[i]})
	}
	return db.WriteAsGroup(batches, options)
}

func TestAGroupMakesOneRecordForEachCommit(t *testing.T) {
	db := newTestDB(t, manualWork)

	require.NoError(t, db.writeGroupOfThree([3]bool{true, true, true}))

	want := []string{"\x03\x01\x01\x01a\x011", "\x03\x01\x01\x01b\x011", "\x03\x01\x01\x01c\x011"}
	require.Equal(t, want, db.loggedPayloads(), "the records must be in the order of the group")
	require.EqualValues(t, 3, db.Stats().Commits, "Stats must count each commit of a group")
	for _, key := range []string{"a", "b", "c"} {
		requireValue(t, db, key, "1", "every commit of a group must be applied")
	}
}

func TestAGroupIsSyncedOnceIfAnyOfItsCommitsAsksForThat(t *testing.T) {
	cases := []struct {
		wantsSync [3]bool
		syncs     int
	}{
		{[3]bool{false, false, false}, 0},
		{[3]bool{true, false, false}, 1},
		{[3]bool{false, true, false}, 1},
		{[3]bool{false, false, true}, 1},
		{[3]bool{true, true, true}, 1},
	}
	for _, c := range cases {
		db := newTestDB(t, manualWork)
		syncs := 0
		db.disk.SetHook(func(op simdisk.Op) error {
			if op.Is(simdisk.Sync, ".wal") {
				syncs++
			}
			return nil
		})

		require.NoError(t, db.writeGroupOfThree(c.wantsSync))

		require.Equal(t, c.syncs, syncs, "the syncs of a group whose commits want %v", c.wantsSync)
		require.EqualValues(t, c.syncs, db.Stats().CommitSyncs, "CommitSyncs, for a group whose commits want %v", c.wantsSync)
		if c.syncs > 0 {
			db.crashAndRecover(simdisk.Loss{})
			requireValue(t, db, "c", "1", "the sync must come after the group's last record")
		}
	}
}

func TestNothingOfAGroupIsVisibleIfAnyOfItsDiskOperationsFails(t *testing.T) {
	steps := []string{"the first write", "the second write", "the third write", "the sync"}
	for failAt, step := range steps {
		db := newTestDB(t, manualWork)
		operations := 0
		db.disk.SetHook(func(op simdisk.Op) error {
			if op.Is(simdisk.Write, ".wal") || op.Is(simdisk.Sync, ".wal") {
				operations++
				if operations == failAt+1 {
					return simdisk.ErrIO
				}
			}
			return nil
		})

		err := db.writeGroupOfThree([3]bool{true, true, true})

		require.ErrorIs(t, err, simdisk.ErrIO, "writeGroup must report that %s has failed", step)
		require.ErrorIs(t, db.Put([]byte("d"), nil), simdisk.ErrIO, "later writes must be refused once %s has failed", step)
		require.Equal(t, failAt+1, operations, "the WAL must be left alone once %s has failed", step)
		require.Zero(t, db.Stats().Commits, "no commit of the group may be counted once %s has failed", step)
		if step != "the sync" {
			require.Zero(t, db.Stats().CommitSyncs, "no sync may be counted once %s has failed", step)
		}
		for _, key := range []string{"a", "b", "c"} {
			requireAbsent(t, db, key, "no commit of the group may be applied once", step, "has failed")
		}
	}
}

func TestAGroupForWhichThereIsNoRoomIsNotWritten(t *testing.T) {
	db := newTestDB(t, engine.Options{MemtableSize: 1000})
	db.disk.FailNext(simdisk.Create, ".wal.tmp", simdisk.ErrFull)

	// A few of these batches fill the memtable, and the rotation then fails.
	for i := range 100 {
		err := db.Write(batchOfPuts(valueOfSize(100), numberedKey(i)), engine.WriteOptions{})
		if err != nil {
			require.ErrorIs(t, err, simdisk.ErrFull, "Write must return the error of makeRoom")
			requireAbsent(t, db, numberedKey(i), "a batch that has failed must not be applied")
			return
		}
		require.NoError(t, db.Sync(), "the DB has failed, and yet batch %d has reported success", i)
	}
	t.Fatal("100 batches of 100 bytes have gone into a memtable of 1,000, so writeGroup has not called makeRoom")
}

// writeAsGroup passes writeGroup a commit for each batch. All of them ask for a sync.
func (db *testDB) writeAsGroup(batches ...*engine.Batch) error {
	return db.WriteAsGroup(batches, make([]engine.WriteOptions, len(batches)))
}

func TestAGroupIsLoggedWholeAndThenAppliedCommitByCommit(t *testing.T) {
	db := newHandBuiltDB(t)
	var steps []string
	note := func(step string) {
		if !db.writeMutexIsHeld() {
			step += " without writeMu"
		}
		if db.treeIsLocked() {
			step += " with tree.mu"
		}
		steps = append(steps, fmt.Sprintf("%s; readers see %d", step, db.InnerReadSeq()))
	}
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Write, ".wal") || op.Is(simdisk.Sync, ".wal") {
			note(string(op.Kind))
		}
		return nil
	})
	db.onEvent = func(event engine.Event) {
		switch event := event.(type) {
		case engine.InsertEvent:
			note(fmt.Sprintf("insert %s@%d", event.Write.Key, event.Seq))
		case engine.PublishEvent:
			note("publish")
		}
	}

	require.NoError(t, db.writeAsGroup(batchOfPuts("1", "b", "a"), batchOfPuts("22", "b"), batchOfPuts("333", "c", "b")))

	want := []string{
		"write; readers see 100", "write; readers see 100", "write; readers see 100", "sync; readers see 100",
		"insert b@101; readers see 100", "insert a@102; readers see 100", "publish; readers see 102",
		"insert b@103; readers see 102", "publish; readers see 103",
		"insert c@104; readers see 103", "insert b@105; readers see 103", "publish; readers see 105",
	}
	require.Equal(t, want, steps, "the steps of a group whose commits put b and a, then b, then c and b")
	require.EqualValues(t, 4+3+8, db.Stats().UserBytes, "UserBytes, which counts the keys and values of each commit")
	require.EqualValues(t, 3*wal.HeaderSize+12+8+16, db.Stats().LogBytes, "LogBytes, which counts the record of each commit")
}

func TestALaterCommitOfAGroupDoesNotCountWhatAnEarlierOneHides(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.write(batchOfPuts(valueOfSize(largeValueBytes), "a", "b", "c", "d"))
	db.flush()
	var deletion engine.Batch
	deletion.Delete([]byte("a"))

	require.NoError(t, db.writeAsGroup(&deletion, &deletion, batchOfPuts("1", "a", "b", "c"), batchOfPuts("1", "d")))

	require.InDelta(t, 4*largeValueBytes, db.InnerMemtableGarbage(), 4*largeEntrySlack,
		"the memtable's garbage, after a group that hides four large values, and one of them three times")
}

func TestAGroupMakesRoomOnceBeforeItsFirstRecord(t *testing.T) {
	db := newDBInState(t, treeState{memtableBytes: 1000})
	db.ActAsIfThereWereWorkers()
	huge := valueOfSize(1000)

	group := startCall(func() error {
		return db.writeAsGroup(batchOfPuts(huge, "a"), batchOfPuts(huge, "b"), batchOfPuts(huge, "c"))
	})

	require.False(t, group.isWaiting, "after one rotation, the group must not wait for more room")
	require.NoError(t, group.result(), "writeGroup")
	require.Equal(t, []string{"rotation"}, db.begun, "the work of a group that finds the memtable full")
	require.Equal(t, 3, len(db.loggedPayloads()), "the records in the new log, which belongs to the memtable that has the writes")
}

func TestAGroupNoticesAFailureThatCameWhileItWaited(t *testing.T) {
	db := newDBInState(t, treeState{memtableBytes: 1000})
	db.ActAsIfThereWereWorkers()
	db.InnerWriteMutex().Lock()
	group := startCall(func() error { return db.writeAsGroup(batchOfPuts("1", "a")) })
	_ = db.InnerFail(simdisk.ErrIO)
	before := db.disk.Fingerprint()
	db.InnerWriteMutex().Unlock()

	require.ErrorIs(t, group.result(), simdisk.ErrIO, "writeGroup must call checkWritable once it has writeMu")
	require.Empty(t, db.begun, "a failed DB must not make room")
	require.Equal(t, before, db.disk.Fingerprint(), "a failed DB must not write to the disk")
}

// The test takes the tree's mutex, which stops fail as it is about to wake the sleepers.
func TestAGroupThatFailsCallsFailBeforeItLetsTheNextWriterIn(t *testing.T) {
	for _, c := range []struct {
		failing   simdisk.Kind
		wantsSync bool
	}{{simdisk.Write, false}, {simdisk.Write, true}, {simdisk.Sync, true}} {
		db := newTestDB(t, manualWork)
		pause, resume := newPause(t)
		db.disk.OnNext(c.failing, ".wal", func() error {
			pause()
			return simdisk.ErrIO
		})
		group := startCall(func() error { return db.writeGroupOfThree([3]bool{c.wantsSync}) })
		require.True(t, group.isWaiting, "the group must reach its %s", c.failing)
		require.False(t, db.treeIsLocked(), "the group must not hold tree.mu during its %s", c.failing)

		db.TreeMutex().Lock()
		resume()
		isInFail, _ := waittest.StartUntilItWaits(func() { <-group.done })
		hasWriteMutex := db.writeMutexIsHeld()
		db.TreeMutex().Unlock()

		require.ErrorIs(t, group.result(), simdisk.ErrIO, "writeGroup, with %+v", c)
		require.True(t, isInFail, "writeGroup must go through fail, with %+v", c)
		require.True(t, hasWriteMutex, "with %+v, writeGroup must keep writeMu until fail returns, or a record could follow half of one", c)
	}
}
