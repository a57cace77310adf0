package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/shared/simdisk"
)

func TestATrivialMoveChangesOnlyTheManifest(t *testing.T) {
	var begun []string
	db := newTestDB(t, engine.Options{ManualWork: true, Trace: noteWork(&begun)})
	for i := range compaction.L0Trigger {
		db.put(numberedKey(i), valueOfSize(500))
		db.flush()
	}
	files := db.files(".sst")
	tableBytes := db.Stats().TableBytes
	db.disk.SetHook(func(op simdisk.Op) error {
		if strings.HasSuffix(op.Path, ".sst") {
			t.Errorf("a move must not touch any table, but there was this: %v", op)
		}
		return nil
	})

	require.Equal(t, "compaction", nextStep(db, &begun), "a move must be reported to the trace like any compaction")
	db.disk.SetHook(nil)
	require.Len(t, db.tablesOfLevel(1), compaction.L0Trigger, "the tables must be in L1")
	require.Zero(t, db.Stats().Compactions, "Stats must not count a move")
	require.Equal(t, tableBytes, db.Stats().TableBytes, "a move writes no table")

	db.crashAndRecover(simdisk.Loss{})
	require.Equal(t, files, db.files(".sst"), "the files must stay")
	require.Len(t, db.tablesOfLevel(1), compaction.L0Trigger, "the move must be durable")
	requireValue(t, db, numberedKey(0), valueOfSize(500))
}

func TestAMoveThatCannotBeRecordedIsAFailure(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range compaction.L0Trigger {
		db.put(numberedKey(i), "1")
		db.flush()
	}
	db.disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)

	_, err := db.Step()
	require.ErrorIs(t, err, simdisk.ErrIO, "Step must report the failed sync")
	require.Len(t, db.tablesOfLevel(0), compaction.L0Trigger, "the tables must stay in L0")
	require.ErrorIs(t, db.Put([]byte("a"), nil), simdisk.ErrIO, "the DB must take no more writes")
}

func TestAMoveIsReportedToTheTraceBeforeItIsInstalled(t *testing.T) {
	db := newHandBuiltDB(t)
	for i := range compaction.L0Trigger {
		db.put(numberedKey(i), "1")
		db.flush()
	}
	var events []string
	db.onEvent = func(event engine.Event) {
		events = append(events, fmt.Sprintf("%T", event))
	}

	_, err := db.Step()
	require.NoError(t, err, "Step")
	require.Equal(t, []string{"engine.CompactionEvent", "engine.InstallEvent"}, events, "the events of a move")
}

func TestAMoveBelowL0KeepsTheTableItsGarbageAndWhatReadsHavePaid(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 1000})
	db.put("a", "1")
	db.flushDownTo(3)
	db.delete("a")
	db.put("b", valueOfSize(5000))
	db.flushDownTo(1)
	before := *db.tablesOfLevel(1)[0]
	db.InnerSetL0ReadCost(7)

	db.runDueWork()
	require.EqualValues(t, 7, db.InnerL0ReadCost(), "the cost, after a move from L1")
	db.crashAndRecover(simdisk.Loss{})
	require.Len(t, db.tablesOfLevel(2), 1, "L1 was full, so its table must have gone to L2")
	require.Equal(t, before.Number, db.tablesOfLevel(2)[0].Number, "the number of the table")
	require.Equal(t, before.Garbage, db.tablesOfLevel(2)[0].Garbage, "the Garbage of the table")
}
