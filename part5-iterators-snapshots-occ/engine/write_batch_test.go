package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestABatchIsOneRecordAndAPutOrDeleteKeepsItsOwnKind(t *testing.T) {
	db := newTestDB(t, manualWork)
	var batch engine.Batch
	batch.Put([]byte("a"), []byte("1"))
	batch.Delete([]byte("b"))

	db.write(&batch)
	db.put("a", "2")
	db.delete("a")
	db.write(batchOfPuts("3", "c"))
	db.write(batchOfPuts("4", "b", "a", "b"))

	want := []string{
		"\x03\x02" + "\x01\x01a\x011" + "\x02\x01b",
		"\x01\x01a\x012",
		"\x02\x01a",
		"\x03\x01" + "\x01\x01c\x013",
		"\x03\x03" + "\x01\x01b\x014" + "\x01\x01a\x014" + "\x01\x01b\x014",
	}
	require.Equal(t, want, db.loggedPayloads(), "the records of a batch, a Put, a Delete, a batch of one, and a batch that repeats a key")
}

func TestABatchAppliesInOrderAndReplaysBesidePuts(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "before the batch")

	var batch engine.Batch
	batch.Delete([]byte("a"))
	batch.Put([]byte("b"), []byte("in the batch"))
	batch.Put([]byte("c"), []byte("first"))
	batch.Put([]byte("c"), []byte("second"))
	batch.Put([]byte("d"), []byte("deleted next"))
	batch.Delete([]byte("d"))
	batch.Delete([]byte("e"))
	batch.Put([]byte("e"), nil)
	db.write(&batch)
	db.put("b", "after the batch")

	requireInOrder := func(when string) {
		requireAbsent(t, db, "a", when, "a batch must win over an earlier Put")
		requireValue(t, db, "b", "after the batch", when, "a later Put must win over a batch")
		requireValue(t, db, "c", "second", when, "the later of two puts in a batch must win")
		requireAbsent(t, db, "d", when, "a delete must win over an earlier put in its batch")
		requireValue(t, db, "e", "", when, "the put of an empty value must win over an earlier delete in its batch")
	}
	requireInOrder("before the crash,")
	db.crashAndRecover(simdisk.Loss{})
	requireInOrder("after the crash,")
}

func TestABatchKeepsCopiesOfItsKeysAndValues(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("b", "old")

	key := []byte("a")
	value := []byte("new")
	var batch engine.Batch
	batch.Put(key, value)
	key[0] = 'b'
	batch.Delete(key)
	clear(key)
	clear(value)
	db.write(&batch)

	requireValue(t, db, "a", "new", "the caller may reuse its slices after Batch.Put")
	requireAbsent(t, db, "b", "the caller may reuse its slice after Batch.Delete")
}

func TestWriteLeavesTheBatchAsItWas(t *testing.T) {
	db := newTestDB(t, manualWork)
	batch := batchOfPuts("batch", "b", "a")
	db.write(batch)
	db.write(batch)

	payloads := db.loggedPayloads()
	require.Len(t, payloads, 2, "a batch that is written twice must make two records")
	require.Equal(t, payloads[0], payloads[1], "the second record must be the same as the first")

	batch.Delete([]byte("b"))
	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.ErrorIs(t, db.Write(batch, engine.WriteOptions{}), simdisk.ErrIO)
	writes, size := batch.Contents()
	require.Equal(t, 3, writes, "the writes of the batch, after a Write that has failed")
	require.Equal(t, 6+6+1, size, "the size of the batch, after a Write that has failed")
	require.NoError(t, newTestDB(t, manualWork).Write(batch, engine.WriteOptions{}), "the failure of a DB is no error of the batch")
}

func TestABatchKeepsACopyOfALargeValueToo(t *testing.T) {
	db := newTestDB(t, manualWork)
	value := []byte(valueOfSize(2 << 20))
	var batch engine.Batch
	batch.Put([]byte("a"), value)
	clear(value)
	db.write(&batch)

	require.True(t, get(t, db, "a") == valueOfSize(2<<20), "the caller may reuse a value of 2 MiB after Batch.Put")
}

func TestAnEmptyBatchWritesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	require.NoError(t, db.Write(batchOfPuts("1", "a"), engine.WriteOptions{NoSync: true}))
	before := db.Stats()

	require.NoError(t, db.Write(&engine.Batch{}, engine.WriteOptions{}), "Write of an empty batch")
	require.NoError(t, db.Write(nil, engine.WriteOptions{}), "a nil batch counts as an empty one")

	require.Equal(t, before, db.Stats(), "an empty batch is no commit")
	require.Len(t, db.loggedPayloads(), 1, "an empty batch must make no record")
}

func TestADBThatTakesNoWritesRefusesEvenAnEmptyBatch(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireRefused := func(want error) {
		t.Helper()
		require.ErrorIs(t, db.Write(batchOfPuts("1", "a"), engine.WriteOptions{}), want, "Write of a batch")
		require.ErrorIs(t, db.Write(&engine.Batch{}, engine.WriteOptions{}), want, "Write of an empty batch")
		require.ErrorIs(t, db.Write(nil, engine.WriteOptions{}), want, "Write of a nil batch")
	}

	db.close()
	requireRefused(engine.ErrClosed)

	db.opts.ReadOnly = true
	db.open()
	requireRefused(engine.ErrReadOnly)
	db.close()

	db.opts.ReadOnly = false
	db.open()
	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	requireRefused(simdisk.ErrIO)
}

func TestOneBadWriteRefusesTheWholeBatch(t *testing.T) {
	longKey := make([]byte, engine.MaxKeySize+1)
	longValue := make([]byte, engine.MaxValueSize+1)
	cases := []struct {
		flaw string
		add  func(*engine.Batch)
		want error
	}{
		{"a put of an empty key", func(b *engine.Batch) { b.Put(nil, []byte("1")) }, engine.ErrEmptyKey},
		{"a delete of an empty key", func(b *engine.Batch) { b.Delete(nil) }, engine.ErrEmptyKey},
		{"a key that is too long", func(b *engine.Batch) { b.Delete(longKey) }, engine.ErrTooLarge},
		{"a value that is too long", func(b *engine.Batch) { b.Put([]byte("k"), longValue) }, engine.ErrTooLarge},
	}
	db := newTestDB(t, manualWork)
	for _, c := range cases {
		var alone engine.Batch
		c.add(&alone)
		require.ErrorIs(t, db.Write(&alone, engine.WriteOptions{}), c.want, "a batch with nothing but %s", c.flaw)
		require.ErrorIs(t, db.Write(&alone, engine.WriteOptions{}), c.want, "the second Write of a batch with %s", c.flaw)

		amongOthers := batchOfPuts("1", "a")
		c.add(amongOthers)
		amongOthers.Put([]byte("b"), []byte("1"))
		require.ErrorIs(t, db.Write(amongOthers, engine.WriteOptions{}), c.want, "a batch with %s between two good writes", c.flaw)
		writes, size := amongOthers.Contents()
		require.Equal(t, 1, writes, "a batch must add neither %s nor any later write", c.flaw)
		require.Equal(t, 2, size, "the size must count neither %s nor any later write", c.flaw)
	}

	var twoFlaws engine.Batch
	twoFlaws.Delete(nil)
	twoFlaws.Delete(longKey)
	require.ErrorIs(t, db.Write(&twoFlaws, engine.WriteOptions{}), engine.ErrEmptyKey, "Write must report the first of two bad writes")

	require.Empty(t, db.loggedPayloads(), "nothing of a refused batch may reach the WAL")
	requireAbsent(t, db, "a", "the write before the bad one must not apply")
	requireAbsent(t, db, "b", "the write after the bad one must not apply")
	require.NoError(t, db.Put([]byte("a"), nil), "a refused batch must not stop later writes")
}

func TestABatchMayBeAsLargeAsMaxBatchSizeAndNoLarger(t *testing.T) {
	db := newTestDB(t, manualWork)
	var batch engine.Batch
	batch.LeaveRoomFor(10)

	batch.Put([]byte("ab"), []byte("12"))
	batch.Put([]byte("ab"), []byte("34"))
	batch.Delete([]byte("cd"))
	require.NoError(t, db.Write(&batch, engine.WriteOptions{}), "writes of 4, 4 and 2 bytes must fit in the last 10")

	batch.Delete([]byte("e"))
	require.ErrorIs(t, db.Write(&batch, engine.WriteOptions{}), engine.ErrTooLarge, "one byte more must be refused")
}

func TestABatchThatWasTooLargeStaysRefused(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, c := range []struct{ key, value string }{{"k", "0123456789"}, {"0123456789", "v"}} {
		var batch engine.Batch
		batch.LeaveRoomFor(10)
		batch.Put([]byte(c.key), []byte(c.value))
		require.ErrorIs(t, db.Write(&batch, engine.WriteOptions{}), engine.ErrTooLarge, "a put of %q and %q, with room for 10 bytes", c.key, c.value)

		batch.Delete([]byte("a"))
		batch.Put(nil, nil)
		require.ErrorIs(t, db.Write(&batch, engine.WriteOptions{}), engine.ErrTooLarge, "later writes must not change the error, whether they are good or bad")
		_, size := batch.Contents()
		require.Equal(t, engine.MaxBatchSize-10, size, "the size must count only the writes that were added")
	}
}

func TestEachKindOfWriteIsSyncedUnlessEitherOptionSaysOtherwise(t *testing.T) {
	for _, ofDB := range []bool{false, true} {
		db := newTestDB(t, engine.Options{ManualWork: true, NoSync: ofDB})
		requireSync := func(want bool, what string, write func() error) {
			t.Helper()
			hasSynced := false
			db.disk.OnNext(simdisk.Sync, ".wal", func() error {
				hasSynced = true
				return nil
			})
			require.NoError(t, write(), what)
			require.Equal(t, want, hasSynced, "whether %s syncs, when Options.NoSync is %v", what, ofDB)
		}

		batch := batchOfPuts("1", "a", "b")
		requireSync(false, "a batch with NoSync", func() error { return db.Write(batch, engine.WriteOptions{NoSync: true}) })
		requireSync(!ofDB, "the same batch without NoSync", func() error { return db.Write(batch, engine.WriteOptions{}) })
		requireSync(!ofDB, "a Put", func() error { return db.Put([]byte("a"), nil) })
		requireSync(!ofDB, "a Delete", func() error { return db.Delete([]byte("a")) })
	}
}

func TestEveryKindOfWriteGoesThroughTheCommitQueue(t *testing.T) {
	db := newTestDB(t, manualWork)
	commits := db.CountCommitsInQueue()

	db.put("a", "1")
	db.delete("a")
	require.Equal(t, 2, *commits, "the commits that lockAndCommit has passed on, after a Put and a Delete")
	db.write(batchOfPuts("1", "a"))
	require.NoError(t, db.Write(batchOfPuts("1", "a", "b"), engine.WriteOptions{NoSync: true}))
	require.Equal(t, 4, *commits, "the commits that lockAndCommit has passed on, after two batches more")
}

func TestWritesThatWaitSideBySideEachKeepTheirOwnPayload(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.write(batchOfPuts("a long first record", "x"))
	db.put("x", "a long second record")

	db.InnerWriteMutex().Lock()
	calls := []*startedCall{
		startCall(func() error { return db.Put([]byte("a"), []byte("1")) }),
		startCall(func() error { return db.Put([]byte("b"), []byte("2")) }),
		startCall(func() error { return db.Write(batchOfPuts("3", "c"), engine.WriteOptions{}) }),
		startCall(func() error { return db.Write(batchOfPuts("4", "d"), engine.WriteOptions{}) }),
	}
	db.InnerWriteMutex().Unlock()
	for _, call := range calls {
		require.NoError(t, call.result())
	}

	want := []string{"\x01\x01a\x011", "\x01\x01b\x012", "\x03\x01\x01\x01c\x013", "\x03\x01\x01\x01d\x014"}
	require.ElementsMatch(t, want, db.loggedPayloads()[2:], "a payload is made before writeMu is taken, so it must not be in a buffer that writers share")
}

func TestSkippingTheSyncAppliesToOneWriteOnly(t *testing.T) {
	db := newTestDB(t, manualWork)
	noSync := engine.WriteOptions{NoSync: true}

	require.NoError(t, db.Write(batchOfPuts("1", "a"), noSync))
	db.write(batchOfPuts("1", "b"))
	require.NoError(t, db.Write(batchOfPuts("1", "c"), noSync))
	requireValue(t, db, "c", "1", "a write with NoSync must be readable at once")

	db.crashAndRecover(simdisk.Loss{})
	requireValue(t, db, "b", "1", "a write without NoSync must have synced the WAL")
	requireAbsent(t, db, "c", "a write with NoSync must not have synced the WAL")
}

func TestTheNoSyncOfTheDBAppliesToEveryKindOfWrite(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	db.put("a", "1")
	db.write(batchOfPuts("1", "b"))

	db.crashAndRecover(simdisk.Loss{})

	requireAbsent(t, db, "b", "under Options.NoSync, a batch must not sync the WAL")
	requireAbsent(t, db, "a", "under Options.NoSync, a Put must not sync the WAL")
}

// A reader sees the entries up to the published sequence number. So the order of these
// steps decides what any reader can see, whenever it comes.
func TestAReaderNeverSeesHalfABatch(t *testing.T) {
	var steps []string
	opts := manualWork
	opts.Trace = func(event engine.Event) {
		switch event := event.(type) {
		case engine.InsertEvent:
			steps = append(steps, fmt.Sprintf("insert %s@%d", event.Write.Key, event.Seq))
		case engine.PublishEvent:
			steps = append(steps, fmt.Sprintf("publish %d", event.Seq))
		}
	}
	db := newTestDB(t, opts)
	steps = nil

	db.put("a", "1")
	db.write(batchOfPuts("2", "c", "b", "c"))
	db.put("d", "3")

	want := []string{
		"insert a@1", "publish 1",
		"insert c@2", "insert b@3", "insert c@4", "publish 4",
		"insert d@5", "publish 5",
	}
	require.Equal(t, want, steps, "each write of a batch must get a number of its own, and only the last may be published")
}

func TestEvenAHugeBatchIsOneRecordAndIsPublishedOnce(t *testing.T) {
	const count = 5000
	db := newHandBuiltDB(t)
	var batch engine.Batch
	for i := range count {
		batch.Put([]byte(numberedKey(i)), []byte(valueOfSize(1000)))
	}
	var seenByReaders []int
	db.onEvent = func(engine.Event) {
		seenByReaders = append(seenByReaders, db.InnerReadSeq())
	}
	db.write(&batch)
	db.onEvent = nil

	require.Equal(t, []int{100, 100 + count}, slices.Compact(seenByReaders), "the published numbers during %d puts that more than fill the memtable", count)
	require.Equal(t, 1, len(db.loggedPayloads()), "the records of the batch")
}

func TestApplyTakesAnEmptyListOfWrites(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.ApplyNothing()
	db.requirePublished(1, "after one put, and an apply of no writes")
}

func TestABatchThatMakesTheMemtableOversizedWakesTheWorkers(t *testing.T) {
	for _, valueSizes := range [][]int{{1, 1, 1}, {2000, 1, 1}, {1, 1, 2000}, {700, 700, 700}} {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, smallAndManual)
			s := startSleeper(db)
			var batch engine.Batch
			for i, size := range valueSizes {
				batch.Put([]byte(numberedKey(i)), []byte(valueOfSize(size)))
			}

			db.write(&batch)
			want := db.Stats().MemtableBytes >= 2000
			require.Equal(t, want, s.wasWoken(), "whether values of %v bytes in a memtable of 1000 wake a sleeper", valueSizes)
		})
	}
}

func TestStatsCountABatchAsOneCommit(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.write(batchOfPuts("22", "b", "c"))
	require.NoError(t, db.Write(batchOfPuts("3", "d"), engine.WriteOptions{NoSync: true}))

	stats := db.Stats()
	require.EqualValues(t, 3, stats.Commits, "Commits, after a Put and two batches")
	require.EqualValues(t, 2, stats.CommitSyncs, "CommitSyncs, when one of those had NoSync")
	require.EqualValues(t, 2+6+2, stats.UserBytes, "UserBytes, which counts the keys and values")
	require.EqualValues(t, 3*wal.HeaderSize+5+14+7, stats.LogBytes, "LogBytes, which counts the records")
}

func TestADeleteAnywhereInABatchGivesSpaceBack(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 8 << 10, TableSize: 8 << 10})
	db.put("large", valueOfSize(200_000))
	db.compact()

	batch := batchOfPuts("1", "a")
	batch.Delete([]byte("large"))
	batch.Put([]byte("b"), []byte("1"))
	db.write(batch)
	db.runDueWork()

	require.Less(t, db.bytesOnDisk(), int64(10_000), "the garbage of each write in a batch must be estimated, so that a flush comes early")
}
