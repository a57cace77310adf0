package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// smallAndManual has a memtable that one value of 1,000 bytes fills.
var smallAndManual = engine.Options{ManualWork: true, MemtableSize: 1000}

// nextStep calls Step, and says which kinds of work began in it.
func nextStep(db *testDB, begun *[]string) string {
	db.t.Helper()
	*begun = nil
	worked, err := db.Step()
	require.NoError(db.t, err, "Step")
	require.Equal(db.t, len(*begun) > 0, worked, "Step must report whether it has worked, and its work was %v", *begun)
	return strings.Join(*begun, " and ")
}

// noteWork returns a trace that lists the rotations, flushes and compactions that begin.
func noteWork(begun *[]string) func(engine.Event) {
	return func(event engine.Event) {
		switch event.(type) {
		case engine.RotationEvent:
			*begun = append(*begun, "rotation")
		case engine.FlushEvent:
			*begun = append(*begun, "flush")
		case engine.CompactionEvent:
			*begun = append(*begun, "compaction")
		}
	}
}

func TestStepDoesNothingIfNothingIsDue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, smallAndManual)
		db.flushOverlappingTables(compaction.L0Trigger - 1)
		db.put("a", valueOfSize(500))

		worked, err := db.Step()
		require.NoError(t, err, "Step")
		require.False(t, worked, "neither the memtable nor L0 is full")
	})
}

func TestStepFlushesFirstThenRotatesAndThenCompacts(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		var begun []string
		opts := smallAndManual
		opts.Trace = noteWork(&begun)
		db := newTestDB(t, opts)
		db.flushOverlappingTables(compaction.L0Trigger)
		db.put("b", "1")
		db.rotate()
		db.put("c", valueOfSize(1000))

		var steps []string
		for range 5 {
			steps = append(steps, nextStep(db, &begun))
		}
		require.Equal(t, []string{"flush", "rotation", "flush", "compaction", ""}, steps,
			"the work of five steps, starting with an immutable memtable, a full memtable and a full L0")
	})
}

func TestStepReportsTheErrorOfItsRotationOrCompaction(t *testing.T) {
	db := newTestDB(t, smallAndManual)
	db.put("a", valueOfSize(1000))
	db.disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)
	worked, err := db.Step()
	require.ErrorIs(t, err, simdisk.ErrIO, "Step must report the failed rotation")
	require.True(t, worked, "Step has tried a rotation")

	db = newTestDB(t, smallAndManual)
	db.flushOverlappingTables(compaction.L0Trigger)
	db.disk.FailNext(simdisk.Sync, ".sst", simdisk.ErrIO)
	worked, err = db.Step()
	require.ErrorIs(t, err, simdisk.ErrIO, "Step must report the failed compaction")
	require.True(t, worked, "Step has tried a compaction")
}

func TestAfterAFailureNoWorkIsDue(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)

	worked, err := db.Step()
	require.ErrorIs(t, err, simdisk.ErrFull, "Step must report the failed flush")
	require.True(t, worked, "the first Step must try the flush")

	worked, err = db.Step()
	require.ErrorIs(t, err, simdisk.ErrFull, "Step must go on reporting the failure")
	require.False(t, worked, "the second Step must not try again")
}

func TestStepRefusesAClosedOrReadOnlyDB(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.close()
	worked, err := db.Step()
	require.ErrorIs(t, err, engine.ErrClosed, "Step, with no work due")
	require.False(t, worked)

	db.opts.ReadOnly = true
	db.open()
	worked, err = db.Step()
	require.ErrorIs(t, err, engine.ErrReadOnly, "Step, with no work due")
	require.False(t, worked)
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
