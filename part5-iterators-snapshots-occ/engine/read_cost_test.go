package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAReadThatLooksInAnyTablePaysForEveryTableOfL0(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("deep", "1")
	db.flushDownTo(1)
	requireCost := func(key string, want int, what string) {
		t.Helper()
		before := db.InnerL0ReadCost()
		_, _ = db.Get([]byte(key)) // Some of the keys are absent.
		require.EqualValues(t, want, db.InnerL0ReadCost()-before, "the cost of Get(%q), which %s", key, what)
	}
	requireCost("deep", 0, "finds L0 empty")

	db.put("m", "1")
	db.put("p", "1")
	db.put("q", "1")
	db.flush()
	db.delete("q")
	db.flush()
	db.put("m", "2")
	const both = 2 * compaction.L0TableCost
	requireCost("m", 0, "ends in the memtable")
	requireCost("z", 0, "lies outside the range of every table")
	requireCost("p", both, "ends in L0")
	requireCost("q", both, "ends at a tombstone")
	requireCost("n", both, "asks a table in vain")
	requireCost("deep", both, "ends in L1")
	db.rotate()
	requireCost("m", 0, "ends in the immutable memtable")
	requireCost("z", 0, "asks both memtables, and no table")
	requireCost("p", both, "asks both memtables, and ends in L0")
}

func TestAReadPaysOnceHoweverManyTablesItAsksAndWhereverItEnds(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(6, valueEntry("a", 1, "1"), valueEntry("deep", 2, "1"), valueEntry("zz", 3, "1"))
	for range 20 {
		db.addTable(0, valueEntry("b", 4, "1"), valueEntry("y", 5, "1"))
	}

	for _, key := range []string{"b", "deep", "absent", "missing", "z"} {
		db.InnerSetL0ReadCost(0)
		_, _ = db.Get([]byte(key)) // Some of the keys are absent.
		require.EqualValues(t, 20*compaction.L0TableCost, db.InnerL0ReadCost(), "the cost of Get(%q), with 20 tables from b to y in L0", key)
	}
}

func TestAReadPaysForTheL0OfItsOwnView(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(0, valueEntry("a", 1, "1"))

	_, err := db.getInterrupted("a", func() { db.addTable(0, valueEntry("b", 2, "1")) })
	require.NoError(t, err, "Get")
	require.EqualValues(t, compaction.L0TableCost, db.InnerL0ReadCost(), "the cost of a read whose view has one table, when L0 has got a second")
}

func TestTheCostIsClearedOnlyOnceACompactionOfL0HasSucceeded(t *testing.T) {
	for failure, want := range map[error]int{nil: 0, simdisk.ErrIO: 7 + compaction.L0TableCost} {
		for _, suffix := range []string{".sst", "MANIFEST"} {
			db := newTestDB(t, manualWork)
			db.flushOverlappingTables(1)
			db.InnerSetL0ReadCost(7)
			db.disk.OnNext(simdisk.Sync, suffix, func() error {
				_, _ = db.Get([]byte("a")) // Only its cost matters.
				return failure
			})

			require.ErrorIs(t, db.CompactLevel(0), failure, "CompactLevel")
			require.EqualValues(t, want, db.InnerL0ReadCost(), "a cost of 7, after a read during a compaction whose sync of %s returned %v", suffix, failure)
		}
	}
}

func TestWhetherAJobClearsTheCostDependsOnItsInputsAlone(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flushDownTo(1)
	db.InnerSetL0ReadCost(7)
	db.compact()
	require.EqualValues(t, 7, db.InnerL0ReadCost(), "the cost, after a job from L1 to L1")

	db.compactLevel(1)
	db.flushOverlappingTables(1)
	db.compact()
	require.Zero(t, db.InnerL0ReadCost(), "the cost, after a job from L0 and L2 to L2")

	db.flushOverlappingTables(1)
	db.InnerSetL0ReadCost(1 << 40)
	db.disk.OnNext(simdisk.Sync, ".sst", func() error {
		db.flushOverlappingTables(1)
		return nil
	})
	db.compactLevel(0)
	require.Zero(t, db.InnerL0ReadCost(), "a huge cost, after a job from L0 during which L0 has got a new table")
}

func TestOnlyACompactionOfL0ClearsWhatReadsHavePaid(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("deep", "1")
	db.flushDownTo(1)
	db.flushOverlappingTables(1)
	requireValue(t, db, "a", "1")

	db.flushOverlappingTables(1)
	db.compactLevel(1)
	db.compactLevel(5)
	require.EqualValues(t, compaction.L0TableCost, db.InnerL0ReadCost(), "the cost, after a flush and a compaction of L1")

	db.compactLevel(0)
	require.Zero(t, db.InnerL0ReadCost(), "the cost, after a compaction of L0")

	db.flushOverlappingTables(1)
	requireValue(t, db, "a", "1")
	db.compact()
	require.Zero(t, db.InnerL0ReadCost(), "the cost, after Compact")
}

func TestReadsThatKeepPayingForL0GetItCompacted(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("z", "1")
	db.flush()
	db.put("b", "2")
	db.put("y", "2")
	db.flush()
	db.runDueWork()
	require.Equal(t, 2, db.Stats().Levels[0].Tables, "two tables that nobody reads must stay in L0")

	for range 3000 {
		requireValue(t, db, "a", "1")
	}
	db.runDueWork()
	require.Zero(t, db.Stats().Levels[0].Tables, "many reads must make a compaction of L0 due")

	db.put("c", "3")
	db.put("x", "3")
	db.flush()
	db.runDueWork()
	require.Equal(t, 1, db.Stats().Levels[0].Tables, "the same reads must not cause a second compaction")
}

func TestReadsAloneWakeTheWorkerThatMovesL0Down(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{})
		db.flushOverlappingTables(1)
		synctest.Wait()

		// The job costs a little over 1 MiB. The last read takes the total to 1.25 MiB.
		for range (1<<20 + 256<<10) / compaction.L0TableCost {
			_, err := db.Get([]byte("a"))
			require.NoError(t, err, "Get")
		}
		synctest.Wait()

		require.Empty(t, db.tablesOfLevel(0), "the reads have paid for the job, and no write will come to wake the worker")
		require.Less(t, db.InnerL0ReadCost(), int64(1<<20), "a trivial move must clear the cost too")
	})
}
