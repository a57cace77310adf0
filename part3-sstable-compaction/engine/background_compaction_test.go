package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnEmptyValueOutlastsFlushAndCompaction(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("key", "")

	db.flush()
	requireValue(t, db, "key", "", "a flush must not take an empty value for a tombstone")

	db.compact()
	requireValue(t, db, "key", "", "a compaction must not take an empty value for a tombstone")
}

// The first table and the third have no key range in common, but the second
// overlaps both:
//
//	third            f───────j
//	second     c─d─────g
//	first    a───d
func TestOverlapInL0IsFollowedThrough(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "first")
	db.put("d", "first")
	db.flush()
	db.put("c", "second")
	db.delete("d")
	db.put("g", "second")
	db.flush()
	db.put("f", "third")
	db.put("j", "third")
	db.flush()

	db.compactLevel(0)

	requireValue(t, db, "a", "first")
	requireValue(t, db, "c", "second")
	requireAbsent(t, db, "d", "an older table must not stay in L0 while a newer one that overlaps it goes down")
	requireValue(t, db, "f", "third")
	requireValue(t, db, "g", "second")
	requireValue(t, db, "j", "third")
}

func TestATombstoneStaysWhileADeeperLevelHasItsKey(t *testing.T) {
	db := newTestDB(t, manualWork)

	// The value of z goes down to L3.
	db.put("z", "old")
	db.flush()
	db.compactLevel(0)
	db.compactLevel(1)
	db.compactLevel(2)

	// Its tombstone goes down to L2, in a table that starts at a.
	db.put("a", "1")
	db.delete("z")
	db.flush()
	db.compactLevel(0)
	db.compactLevel(1)

	// A table with only a goes down to L1, and is merged with the one in L2.
	db.put("a", "2")
	db.flush()
	db.compactLevel(0)
	db.compactLevel(1)

	require.Equal(t, 1, db.Stats().Levels[3].Tables, "the test needs the old value to be in L3 still")
	requireValue(t, db, "a", "2")
	requireAbsent(t, db, "z", "the merge into L2 must keep the tombstone that hides the value in L3")
}

func TestCompactLeavesNothingOfDeletedData(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "1")
	db.flush()
	db.delete("a")
	db.delete("b")

	db.compact()

	require.Empty(t, db.files(".sst"), "neither the values nor their tombstones may stay")
	require.Len(t, db.files(".wal"), 1, "only the live WAL may stay")
}

func TestStepDoesOneThingAtATimeUntilEveryLevelFits(t *testing.T) {
	const keys = 2000
	opts := tinySizes
	opts.ManualWork = true
	db := newTestDB(t, opts)
	jobsDone := func() int64 {
		stats := db.Stats()
		return stats.Flushes + stats.Compactions
	}

	for i := range keys {
		// Multiplying by a prime visits every key once, in a scattered order.
		db.put(numberedKey(i*7919%keys), "value")
		for {
			before := jobsDone()
			worked, err := db.Step()
			require.NoError(t, err, "Step")
			require.LessOrEqual(t, jobsDone()-before, int64(1), "one Step may run only one flush or compaction")
			if !worked {
				break
			}
		}
	}

	stats := db.Stats()
	require.Less(t, stats.Levels[0].Tables, 4, "L0 must end below its limit of tables")
	require.Less(t, stats.Levels[1].Bytes, 4*opts.TableSize, "L1 must end below its limit of bytes")
	require.NotZero(t, stats.Levels[3].Tables, "this much data must reach L3")
	require.Len(t, db.files(".sst"), db.tableCount(), "obsolete tables must be deleted")
	require.Greater(t, stats.WriteAmplification(), 2.0, "Stats must count the rewrites on the way down")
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
