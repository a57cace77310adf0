package engine_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/shared/simdisk"
)

// In these tests a compaction is held up in the sync of its first output, while
// something else goes on.

// startHeldCompaction starts a compaction of L0, and returns when it is held up.
func startHeldCompaction(db *testDB) (result <-chan error, resume func()) {
	db.t.Helper()
	return db.runUntilItSyncs(".sst", func() error { return db.CompactLevel(0) })
}

func TestWritesFlushesAndReadsGoOnDuringACompaction(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(2)
	compacted, resume := startHeldCompaction(db)

	flushed := runUntilItWaits(func() error {
		return errors.Join(db.Put([]byte("a"), []byte("newer")), db.Flush())
	})
	require.Len(t, flushed, 1, "Put and Flush must not wait for a compaction")
	require.NoError(t, <-flushed, "Put and Flush")
	requireValue(t, db, "a", "newer")

	resume()
	require.NoError(t, <-compacted, "CompactLevel")
	require.Equal(t, []string{"a=newer", "a=1"}, db.entriesInTables(), "the table that was flushed meanwhile must stay")
	db.crashAndRecover(simdisk.Loss{})
	requireValue(t, db, "a", "newer")
}

func TestASecondCompactionWaitsAndThenPicksFromWhatTheFirstHasLeft(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(2)
	first, resume := startHeldCompaction(db)

	second := runUntilItWaits(func() error { return db.CompactLevel(0) })
	require.Empty(t, second, "the second compaction must wait for the first")
	resume()

	require.NoError(t, <-first, "the first CompactLevel")
	require.NoError(t, <-second, "the second CompactLevel")
	require.Equal(t, []string{"a=1"}, db.entriesInTables(), "the second must find L0 empty")
}

func TestCloseWaitsForACompactionAndCutsItShort(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 1})
	for i := range 10 {
		db.put(numberedKey(i), "value")
	}
	db.flush()
	compacted, resume := startHeldCompaction(db)

	closed := runUntilItWaits(db.Close)
	require.Empty(t, closed, "Close must not unlock the directory while a compaction is writing in it")
	created := db.countOnDisk(simdisk.Create)
	resume()

	require.ErrorIs(t, <-compacted, engine.ErrClosed, "CompactLevel")
	require.NoError(t, <-closed, "a compaction that Close cuts short is no failure")
	require.Zero(t, created.Load(), "after Close, the compaction must not start any of its other nine tables")
	require.Len(t, db.files(".sst"), 1, "only the input may stay")
	db.open()
	requireValue(t, db, numberedKey(9), "value")
}

func TestAnInputStaysOnTheDiskUntilItsLastReaderHasLeft(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(2)

	err := db.InspectTables(func(keys.Entry) {
		if db.Stats().Compactions == 0 {
			db.compactLevel(0)
			require.Len(t, db.files(".sst"), 3, "InspectTables is still reading the two inputs")
		}
	})
	require.NoError(t, err, "InspectTables")
	require.Len(t, db.files(".sst"), 1, "only the output may stay")
}
