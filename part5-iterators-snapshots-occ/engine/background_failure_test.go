package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestACompactionThatCannotReadAnInputLosesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	db.put("b", "2")
	db.flush()

	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	require.ErrorIs(t, db.Compact(), simdisk.ErrIO, "Compact must not take a failed read for the end of a table")

	requireValue(t, db, "a", "1")
	requireValue(t, db, "b", "2")
}

func TestACompactionThatCannotReadALargeValueLosesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	large := valueOfSize(100_000)
	db.put("a", large)
	db.flush()
	// This Get loads the table's index, so the next read is that of the value.
	requireValue(t, db, "a", large)

	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	require.ErrorIs(t, db.Compact(), simdisk.ErrIO, "Compact must not take a failed read for an empty value")

	requireValue(t, db, "a", large)
}

// newDBToCompact returns a DB in which CompactLevel(0) merges two tables of L0 with
// L1, and writes several tables. It also returns what each key must read as.
func newDBToCompact(t *testing.T) (db *testDB, want map[string]string) {
	t.Helper()
	db = newTestDB(t, engine.Options{ManualWork: true, TableSize: 20})
	for _, key := range []string{"a", "b", "c"} {
		db.put(key, "the old value")
	}
	db.flushDownTo(1)
	db.put("a", "the new value")
	db.put("d", "the new value")
	db.flush()
	db.delete("b")
	db.flush()

	// Reopening empties the caches, so the compaction has to open and read every input.
	db.close()
	db.open()
	return db, map[string]string{"a": "the new value", "c": "the old value", "d": "the new value"}
}

// requireCompactedData checks the keys of newDBToCompact.
func requireCompactedData(db *testDB, want map[string]string, when string) {
	db.t.Helper()
	for key, value := range want {
		requireValue(db.t, db, key, value, when)
	}
	requireAbsent(db.t, db, "b", when)
}

func TestACompactionLosesNothingWhicheverDiskOperationFails(t *testing.T) {
	mustBeReported := []simdisk.Kind{simdisk.Create, simdisk.Write, simdisk.Sync, simdisk.SyncDir}
	for failAt := 1; ; failAt++ {
		db, want := newDBToCompact(t)
		var failed simdisk.Op
		operations := 0
		db.disk.SetHook(func(op simdisk.Op) error {
			operations++
			if operations != failAt {
				return nil
			}
			failed = op
			return simdisk.ErrIO
		})
		err := db.CompactLevel(0)
		db.disk.SetHook(nil)
		if operations < failAt {
			require.Greater(t, operations, 10, "a compaction must read its inputs and write its outputs")
			return
		}

		when := fmt.Sprintf("after a failure of the compaction's operation %d, %v", failAt, failed)
		if err != nil || slices.Contains(mustBeReported, failed.Kind) {
			require.ErrorIs(t, err, simdisk.ErrIO, "CompactLevel must report the error %s", when)
			require.ErrorIs(t, db.Put([]byte("e"), nil), simdisk.ErrIO, "Put must be refused %s", when)
		}
		requireCompactedData(db, want, when)

		_ = db.Close() // It reports the same failure.
		require.Zero(t, db.disk.OpenFiles(), "no file may stay open %s", when)
		db.crashAndRecover(simdisk.Loss{})
		requireCompactedData(db, want, when+", and a crash")
	}
}

func TestACrashAtAnyStepOfACompactionLosesNothing(t *testing.T) {
	db, want := newDBToCompact(t)
	images := enginetest.CrashesDuring(db.disk, func() { db.compactLevel(0) })
	images = append(images, db.disk.AfterCrash(simdisk.Loss{}))

	for i, image := range images {
		db.close()
		db.disk = image
		db.open()
		requireCompactedData(db, want, fmt.Sprintf("in crash image %d of %d", i+1, len(images)))
	}
}

func TestACompactionThatMeetsDamageHalfwayKeepsItsInputs(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 2000})
	for i := range 30 {
		db.put(numberedKey(i), valueOfSize(1000))
	}
	db.flush()
	db.editFile(db.files(".sst")[0], func(data []byte) []byte {
		data[len(data)/2] ^= 1
		return data
	})

	require.ErrorIs(t, db.CompactLevel(0), engine.ErrCorrupt, "CompactLevel must report the damaged block")
	require.Len(t, db.tablesOfLevel(0), 1, "the input must stay")
	require.ErrorIs(t, db.Put([]byte("a"), nil), engine.ErrCorrupt, "this failure must stop the writes, like any other")
	requireValue(t, db, numberedKey(29), valueOfSize(1000), "the keys after the damaged block must still be there")
}
