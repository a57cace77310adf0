package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestAMemtableThatFillsUpLeavesNoHole(t *testing.T) {
	db := newTestDB(t, engine.Options{NoSync: true, MemtableSize: 1000})

	// A flush would make a durable by itself, so we hold it up.
	_, resume := db.disk.StallNext(simdisk.Create, ".sst")
	defer resume()
	db.put("a", valueOfSize(1000))
	db.put("b", "2")
	require.NoError(t, db.Sync())

	recovered := newTestDBOn(t, db.disk.AfterCrash(simdisk.Loss{}), manualWork)
	requireValue(t, recovered, "a", valueOfSize(1000), "Sync must cover the write that has filled the memtable")
	requireValue(t, recovered, "b", "2", "Sync must cover the write after it")
}

func TestAPowerCutDuringARotationIsNoCorruption(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	db.put("a", valueOfSize(2000))
	db.put("b", valueOfSize(2000))

	for _, crashed := range enginetest.CrashesDuring(db.disk, db.rotate) {
		recovered, err := engine.Open("db", &engine.Options{FS: crashed, ManualWork: true})
		require.NoError(t, err, "the database must open after a power cut at any step of a rotation")
		require.NoError(t, recovered.Close())
	}
}

func TestARotationThatCannotMakeTheOldLogDurableFails(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	db.put("a", "1")

	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.ErrorIs(t, db.Rotate(), simdisk.ErrIO, "Rotate, when a log cannot be synced")
	require.ErrorIs(t, db.Put([]byte("b"), nil), simdisk.ErrIO, "Put, after that")
}
