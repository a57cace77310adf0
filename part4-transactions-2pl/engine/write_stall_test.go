package engine_test

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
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
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, tinySizes)
		resumeFlush := db.holdNextTableSync()
		writerResult := startStalledWriter(db)
		db.InnerWakeAll() // Being woken in vain does not make it a second stall.
		synctest.Wait()

		stats := db.Stats()
		require.EqualValues(t, 1, stats.Stalls, "Stats must count the stalled write")
		require.GreaterOrEqual(t, stats.MemtableBytes, 2*tinySizes.MemtableSize,
			"writes must go on during the flush, until the new memtable is full too")
		require.Less(t, stats.MemtableBytes, 3*tinySizes.MemtableSize,
			"memory may hold only the memtable and one immutable memtable")
		requireValue(t, db, numberedKey(0), "value", "reads must go on during a stall")

		resumeFlush()
		require.NoError(t, requireEnded(t, writerResult, "the flush has ended"), "Put")
	})
}

func TestWritesStallWhenL0IsFull(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db, resumeCompaction := newDBWithHeldCompaction(t, compaction.L0Stop)
		defer resumeCompaction()
		writerResult := startStalledWriter(db)
		require.Zero(t, db.Stats().LogBytes, "no write may reach the WAL while L0 is full")
		require.EqualValues(t, 1, db.Stats().Stalls, "Stats must count the stalled write")

		resumeCompaction()
		require.NoError(t, requireEnded(t, writerResult, "the compaction has ended"), "Put")
	})
}

func TestWritesGoOnWhileL0HasRoomForOneMoreTable(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db, resumeCompaction := newDBWithHeldCompaction(t, compaction.L0Stop-1)
		defer resumeCompaction()

		written := runUntilItWaits(func() error { return db.Put([]byte("b"), []byte("1")) })
		require.NoError(t, requireEnded(t, written, "L0 has fewer than L0Stop tables"), "Put")
		require.Zero(t, db.Stats().Stalls, "no write has had to wait")
	})
}

func TestAWriteThatHasStalledRotatesTheFullMemtableBeforeItGoesOn(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, withWorkers)
		resumeFlush := db.holdNextTableSync()
		db.put("a", valueOfSize(1000))
		written := make(chan error, 1)
		go func() {
			firstErr := db.Put([]byte("b"), []byte(valueOfSize(1000)))
			written <- errors.Join(firstErr, db.Put([]byte("c"), []byte("1")))
		}()
		synctest.Wait()
		require.Empty(t, written, "the write of c must stall, since a and b have each filled a memtable")

		resumeFlush()
		require.NoError(t, requireEnded(t, written, "the flush has ended"), "Put")
		require.Len(t, db.entriesInTables(), 2, "a and b must be in tables, and c in a new memtable")
	})
}

func TestAFailedFlushFailsTheWriterThatWaitsForIt(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, tinySizes)
		// The flush hangs in its sync until the test says how that ends.
		syncResult := make(chan error)
		defer close(syncResult)
		db.disk.OnNext(simdisk.Sync, ".sst", func() error {
			return <-syncResult
		})
		writerResult := startStalledWriter(db)

		syncResult <- simdisk.ErrIO
		err := requireEnded(t, writerResult, "the flush has failed")
		require.ErrorIs(t, err, simdisk.ErrIO, "the stalled writer must get the flush's error")
		require.ErrorIs(t, db.Flush(), simdisk.ErrIO, "a later Flush must report the failure too")
		requireValue(t, db, numberedKey(0), "value", "the immutable memtable must stay readable")

		db.crashAndRecover(simdisk.Loss{})
		requireValue(t, db, numberedKey(0), "value", "the WAL must outlast a failed flush")
	})
}
