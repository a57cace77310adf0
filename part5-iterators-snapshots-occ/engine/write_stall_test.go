package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/shared/simdisk"
)

// These tests run in a synctest bubble, where synctest.Wait returns once every
// other goroutine is blocked. That is how they know that a writer has stalled.

// startStalledWriter starts a writer, and returns once it can go no further.
// The channel gets the writer's first error, or nil after its last write.
func startStalledWriter(db *testDB) <-chan error {
	db.t.Helper()
	result := make(chan error, 1)
	go func() {
		for i := range 1000 {
			key := numberedKey(i % 50)
			if err := db.Put([]byte(key), []byte("value")); err != nil {
				result <- err
				return
			}
		}
		result <- nil
	}()
	synctest.Wait()
	require.Empty(db.t, result, "the writer must stall, but it has finished")
	return result
}

func TestWritesStallBehindASlowFlushAndReadsDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, tinySizes)
		_, resumeFlush := db.disk.StallNext(simdisk.Sync, ".sst")
		writerResult := startStalledWriter(db)

		stats := db.Stats()
		require.EqualValues(t, 1, stats.Stalls, "Stats must count the stalled write")
		require.Less(t, stats.MemtableBytes, 3*tinySizes.MemtableSize,
			"memory may hold only the memtable and one immutable memtable")
		requireValue(t, db, numberedKey(0), "value", "reads must go on during a stall")

		resumeFlush()
		require.NoError(t, <-writerResult, "the writer must go on after the flush")
	})
}

func TestWritesStallWhenL0IsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		for range compaction.L0Stop {
			db.put("a", "1")
			db.flush()
		}
		db.close()

		// The workers start a compaction of L0 at once, and its first read hangs.
		_, resumeCompaction := db.disk.StallNext(simdisk.Read, ".sst")
		db.opts = tinySizes
		db.open()
		writerResult := startStalledWriter(db)
		require.Zero(t, db.Stats().LogBytes, "no write may reach the WAL while L0 is full")

		resumeCompaction()
		require.NoError(t, <-writerResult, "the writer must go on after the compaction")
	})
}

func TestAFailedFlushFailsTheWriterThatWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, tinySizes)
		// The flush hangs in its sync until the test says how that ends.
		syncResult := make(chan error)
		db.disk.OnNext(simdisk.Sync, ".sst", func() error {
			return <-syncResult
		})
		writerResult := startStalledWriter(db)

		syncResult <- simdisk.ErrIO
		require.ErrorIs(t, <-writerResult, simdisk.ErrIO, "the stalled writer must get the flush's error")
		require.ErrorIs(t, db.Flush(), simdisk.ErrIO, "a later Flush must report the failure too")
		requireValue(t, db, numberedKey(0), "value", "the immutable memtable must stay readable")

		db.crashAndRecover(simdisk.Loss{})
		requireValue(t, db, numberedKey(0), "value", "the WAL must outlast a failed flush")
	})
}
