package engine_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestAFlushDropsTheTombstonesThatFiltersRuleOut(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range 2000 {
		db.put(numberedKey(2*i), "")
	}
	db.compact()

	// The odd keys lie inside the range of the table in L1. Only its Bloom filter
	// can tell that they never existed.
	for i := range 2000 {
		db.delete(numberedKey(2*i + 1))
	}
	db.flush()

	levels := db.Stats().Levels
	require.Less(t, levels[0].Bytes, levels[1].Bytes/20, "only the filter's false positives may keep their tombstones")
}

func TestATombstoneStaysIfTheFilterBelowItCannotBeRead(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	db.close()
	db.open() // The table's filter is in no cache.

	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Read, ".sst") {
			return simdisk.ErrIO
		}
		return nil
	})
	db.delete("a")
	db.flush()
	db.disk.SetHook(nil)

	requireAbsent(t, db, "a", "a flush that is in doubt must keep the tombstone")
}

// A large entry counts with the length of its block, which is a little more than its value.
const (
	largeValueBytes = 20_000
	largeEntrySlack = 100
)

func TestAFlushedTableRecordsTheGarbageThatItCauses(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", valueOfSize(largeValueBytes))
	db.put("b", valueOfSize(largeValueBytes))
	db.put("c", valueOfSize(largeValueBytes))
	db.flush()
	require.Zero(t, db.tablesOfLevel(0)[0].Garbage, "the first table hides nothing")

	db.delete("a")
	db.put("b", "1")
	db.put("b", "2")
	db.flush()
	recorded := db.tablesOfLevel(0)[0].Garbage
	require.InDelta(t, 2*largeValueBytes, recorded, 2*largeEntrySlack, "the second table hides the values of a and b")

	db.crashAndRecover(simdisk.Loss{})
	require.Equal(t, recorded, db.tablesOfLevel(0)[0].Garbage, "the manifest must have the count")
}

func TestEachOutputOfACompactionRecordsWhatItStillHides(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 1})
	db.put("a", valueOfSize(largeValueBytes))
	db.flushDownTo(2)
	db.put("b", valueOfSize(largeValueBytes))
	db.flushDownTo(1)
	db.put("a", "1")
	db.put("b", "1")
	db.flushDownTo(1)

	outputs := db.tablesOfLevel(1)
	require.Len(t, outputs, 2, "with a TableSize of 1, each key must have a table")
	require.InDelta(t, largeValueBytes, outputs[0].Garbage, largeEntrySlack, "the table of a still hides a value in L2")
	require.Zero(t, outputs[1].Garbage, "the old value of b was an input, so it is gone")
}

// Every key here is sampled, so every entry counts, and each old value has a size of its own.
func TestEachTableCountsExactlyTheEntriesThatItHas(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 1000})
	var sampled []string
	for number := 0; len(sampled) < 60; number++ {
		if table.IsSampled([]byte(numberedKey(number))) {
			db.put(numberedKey(number), valueOfSize(len(sampled)))
			sampled = append(sampled, numberedKey(number))
		}
	}
	db.flushDownTo(1)
	for len(db.tablesOfLevel(1)) > 0 {
		db.compactLevel(1)
	}

	garbageOf := map[string]int64{}
	for oldSize, key := range sampled {
		garbageOf[key] = 32 * table.EntrySize([]byte(key), make([]byte, oldSize))
		db.delete(key) // The flush drops this version, so it must not count.
		if oldSize%3 == 0 {
			db.delete(key)
			garbageOf[key] += table.EntrySize([]byte(key), nil)
		} else {
			db.put(key, valueOfSize(500))
		}
	}
	requireExactCounts := func(level int) {
		t.Helper()
		require.NotEmpty(t, db.tablesOfLevel(level), "L%d must have tables", level)
		for _, meta := range db.tablesOfLevel(level) {
			var want int64
			for key, garbage := range garbageOf {
				if meta.Covers([]byte(key)) {
					want += garbage
				}
			}
			require.Equal(t, want, meta.Garbage, "the Garbage of the table from %s to %s in L%d", meta.Smallest, meta.Largest, level)
		}
	}

	db.crashAndRecover(simdisk.Loss{})
	requireExactCounts(0)
	db.compactLevel(0)
	requireExactCounts(1)
}

func TestTombstonesAreCarriedDownUntilTheSpaceIsBack(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 32 << 10})
	db.put("a", valueOfSize(largeValueBytes))
	db.put("b", "1")
	db.flushDownTo(4)
	db.delete("a")
	db.flush()

	db.runDueWork()
	require.Equal(t, []string{"b=1"}, db.entriesInTables(), "no level is full, so only the garbage can have made work due")
}

// The value's entry counts as 22 bytes, and 32 times over. The tombstone counts as 12.
func TestATombstoneOverASampledKeyCountsItselfAnd32Values(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("key3", "0123456789")
	db.flush()
	db.delete("key3")
	require.EqualValues(t, 704, db.InnerMemtableGarbage(), "the memtable's garbage")

	db.flush()
	require.EqualValues(t, 716, db.tablesOfLevel(0)[0].Garbage, "the garbage of the tombstone's table")
}

func TestOpenFailsIfItCannotCountTheGarbageOfFormat1(t *testing.T) {
	disk := enginetest.DiskWith(t, dbDir, os.DirFS("testdata/format1-large"))
	dir := &handBuiltDir{t: t, disk: disk}
	dir.writeLog(9, "z=1")
	disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Create, ".sst") {
			t.Error("upgradeTables must come before the logs are turned into tables, and its error must end the recovery")
		}
		if op.Is(simdisk.Read, ".sst") {
			return simdisk.ErrIO
		}
		return nil
	})

	db, err := engine.Open(dbDir, &engine.Options{FS: disk, ManualWork: true})
	if err == nil {
		_ = db.Close() // The test fails anyway.
	}
	require.ErrorIs(t, err, simdisk.ErrIO, "Open must not write a manifest with a count that is wrong")
}

func TestTheFirstNewManifestHasTheGarbageOfEveryTableOfFormat1(t *testing.T) {
	for _, name := range []string{"format1-deleted", "format1-large"} {
		db := newTestDBOn(t, enginetest.DiskWith(t, dbDir, os.DirFS("testdata/"+name)), manualWork)
		for level, meta := range db.durableVersion().All() {
			require.NotEqualValues(t, version.GarbageUnknown, meta.Garbage, "the Garbage of table %d in L%d of %s", meta.Number, level, name)
		}
	}
}

func TestAReadOnlyDBDoesNotCountTheGarbageOfFormat1(t *testing.T) {
	disk := enginetest.DiskWith(t, dbDir, os.DirFS("testdata/format1-deleted"))
	db := newTestDBOn(t, disk, engine.Options{ReadOnly: true})

	require.EqualValues(t, version.GarbageUnknown, db.tablesOfLevel(1)[0].Garbage, "to count it, Open would have to read every table")
}
