package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/compaction"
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
}
