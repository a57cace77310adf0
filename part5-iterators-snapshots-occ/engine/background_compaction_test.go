package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/simdisk"
)

func TestACompactionOfL0MergesItIntoL1(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("apple", "green")
	db.put("melon", "whole")
	db.flush()
	db.put("apple", "red")
	db.put("pear", "ripe")
	db.delete("melon")
	db.flush()
	flushed := db.Stats().TableBytes

	db.compactLevel(0)

	require.Equal(t, []string{"apple=red", "pear=ripe"}, db.entriesInTables())
	require.Empty(t, db.tablesOfLevel(0), "the inputs must leave L0")
	require.Len(t, db.tablesOfLevel(1), 1, "the output must be in L1")
	require.Len(t, db.files(".sst"), 1, "the inputs' files must be deleted")
	require.EqualValues(t, 1, db.Stats().Compactions, "Stats must count the compaction")
	require.Equal(t, flushed+db.tablesOfLevel(1).Size(), db.Stats().TableBytes, "Stats must count the bytes of the output")

	db.crashAndRecover(simdisk.Loss{})
	require.Equal(t, []string{"apple=red", "pear=ripe"}, db.entriesInTables(), "the compaction must be durable")
}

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

func TestATombstoneGoesOnceItHasMetTheLastValueThatItHides(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "old")
	db.put("b", "old")
	db.flushDownTo(2)
	db.delete("a")
	db.flushDownTo(1)
	require.Equal(t, []string{"a deleted", "a=old", "b=old"}, db.entriesInTables(), "with the tombstone in L1, and the values in L2")

	db.compactLevel(1)
	require.Equal(t, []string{"b=old"}, db.entriesInTables(), "after L1 has been merged into L2")
}

func TestACompactionStartsANewTableWheneverOneIsFull(t *testing.T) {
	const valueSize = 100
	for _, tableSize := range []int64{1, 1000, 9000} {
		db := newTestDB(t, engine.Options{ManualWork: true, TableSize: tableSize})
		for i := range 200 {
			db.put(numberedKey(i), valueOfSize(valueSize))
		}
		db.flush()
		want := db.entriesInTables()
		db.flushOverlappingTables(1)
		db.put(numberedKey(50), valueOfSize(valueSize))
		db.delete("a")
		db.flushDownTo(1)

		require.Equal(t, want, db.entriesInTables(), "with a TableSize of %d, each key must be kept exactly once", tableSize)
		tables := db.tablesOfLevel(1)
		for i, meta := range tables {
			// A table may pass its size by one entry, its filter, its index and its footer.
			require.Less(t, meta.Size, tableSize+valueSize+300, "table %d is too large for a TableSize of %d", i, tableSize)
			require.NotEmpty(t, meta.Smallest, "table %d is empty, with a TableSize of %d", i, tableSize)
			if i < len(tables)-1 {
				require.GreaterOrEqual(t, meta.Size, tableSize, "table %d is not full, and is not the last", i)
			}
		}
	}
}

func TestATableIsFullAsSoonAsItsWriterHasReachedTheTableSize(t *testing.T) {
	file, err := simdisk.New().Create("scratch")
	require.NoError(t, err)
	scratch := table.NewWriter(file, 1)
	scratch.Add(keys.New([]byte("a"), 1, record.Put), []byte("1"))
	oneEntry := scratch.Size()

	for tableSize, wantTables := range map[int64]int{oneEntry: 2, oneEntry + 1: 1} {
		db := newTestDB(t, engine.Options{ManualWork: true, TableSize: tableSize})
		db.put("a", "1")
		db.put("b", "1")
		db.flushDownTo(1)
		require.Equal(t, wantTables, db.tableCount(), "the tables for two entries, if the first takes %d bytes of %d", oneEntry, tableSize)
	}
}

func TestCompactTakesInBothMemtablesAndEveryLevel(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, level := range []int{3, 1, 0} {
		db.put("a", fmt.Sprint("L", level))
		db.put(fmt.Sprint("b", level), "1")
		db.flushDownTo(level)
	}
	db.put("c", "immutable")
	db.rotate()
	db.put("a", "memtable")

	db.compact()

	require.Equal(t, []string{"a=memtable", "b0=1", "b1=1", "b3=1", "c=immutable"}, db.entriesInTables())
	require.Len(t, db.tablesOfLevel(3), db.tableCount(), "all tables must be in L3, the deepest level that was in use")
}

func TestACompactionWithNothingToMergeDoesNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.compact()
	db.put("a", "1")
	before := db.disk.Fingerprint()

	for _, level := range []int{0, 1, 6, 7, -1} {
		db.compactLevel(level)
		require.Equal(t, before, db.disk.Fingerprint(), "CompactLevel(%d) has no tables to merge, and must not flush", level)
	}
	require.Zero(t, db.Stats().Compactions, "no compaction has run")
}

func TestADBThatTakesNoWritesRefusesToCompact(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(2)
	requireRefusal := func(want error) {
		t.Helper()
		before := db.disk.Fingerprint()
		require.ErrorIs(t, db.Compact(), want, "Compact")
		require.ErrorIs(t, db.CompactLevel(0), want, "CompactLevel(0)")
		for _, level := range []int{3, 6, 7, -1} {
			require.ErrorIs(t, db.CompactLevel(level), want, "CompactLevel(%d), which has nothing to merge", level)
		}
		require.Equal(t, before, db.disk.Fingerprint(), "nothing may be written")
	}

	db.close()
	requireRefusal(engine.ErrClosed)

	db.opts.ReadOnly = true
	db.open()
	requireRefusal(engine.ErrReadOnly)
	db.close()

	db.opts.ReadOnly = false
	db.open()
	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.Error(t, db.Put([]byte("b"), []byte("1")))
	requireRefusal(simdisk.ErrIO)
}

func TestATraceReportsACompactionBeforeItsDropsAndItsInstall(t *testing.T) {
	db := openTraced(t, simdisk.New())
	for range 2 {
		put(t, db, "a", "1")
		require.NoError(t, db.Flush())
	}
	db.events = nil
	require.NoError(t, db.CompactLevel(0))

	var types []string
	for _, event := range db.events {
		types = append(types, fmt.Sprintf("%T", event))
	}
	require.Equal(t, []string{"engine.CompactionEvent", "engine.DropEvent", "engine.InstallEvent"}, types)
}
