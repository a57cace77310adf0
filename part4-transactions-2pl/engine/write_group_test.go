package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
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
