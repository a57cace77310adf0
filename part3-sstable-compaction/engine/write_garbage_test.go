package engine_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// firstSampledKey returns a key that counts towards the estimate of hidden bytes.
func firstSampledKey() string {
	for number := 0; ; number++ {
		key := numberedKey(number)
		if table.IsSampled([]byte(key)) {
			return key
		}
	}
}

// firstUnsampledKey returns a key that counts only if its value is large.
func firstUnsampledKey() string {
	for number := 0; ; number++ {
		key := numberedKey(number)
		if !table.IsSampled([]byte(key)) {
			return key
		}
	}
}

func TestAWriteCountsWhatItHidesInTablesOnce(t *testing.T) {
	db := newTestDB(t, manualWork)
	key := firstUnsampledKey()
	db.put(key, valueOfSize(largeValueBytes))
	db.put("z", valueOfSize(2*largeValueBytes))
	db.flush()
	requireCount := func(want int, after string) {
		t.Helper()
		require.InDelta(t, want, db.InnerMemtableGarbage(), 2*largeEntrySlack, "the memtable's garbage after %s", after)
	}

	db.put("new", "1")
	requireCount(0, "a put of a new key")
	db.put(key, "1")
	requireCount(largeValueBytes, "a put over a large value")
	db.put(key, "2")
	db.delete(key)
	requireCount(largeValueBytes, "more writes to the same key")
	db.delete("z")
	requireCount(3*largeValueBytes, "a delete of a value twice as large")
	db.rotate()
	requireCount(0, "a rotation")

	db.compact()
	require.Len(t, db.files(".sst"), db.tableCount(), "each estimate must release its view, or old tables can never be deleted")
}

func TestAWriteCountsTheValueThatItHidesInTheImmutableMemtable(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", valueOfSize(largeValueBytes))
	db.put("b", valueOfSize(largeValueBytes))
	db.flush()
	db.put("a", valueOfSize(700))
	db.delete("b")
	db.rotate()

	db.delete("a")
	db.delete("b")
	require.EqualValues(t, 700, db.InnerMemtableGarbage(), "the immutable memtable hides both values in the table already")
}

func TestOnlyTheNewestPlaceThatHasTheKeyDecidesWhatAWriteHides(t *testing.T) {
	const absent, deleted = -1, -2
	key := firstSampledKey()
	for _, inMemtable := range []int{absent, deleted, 0, 50} {
		for _, inImmutable := range []int{absent, deleted, 0, 70} {
			db := newTestDB(t, manualWork)
			write := func(valueSize int) {
				db.put("other", "1")
				if valueSize == deleted {
					db.delete(key)
				} else if valueSize != absent {
					db.put(key, valueOfSize(valueSize))
				}
			}
			write(90)
			db.flush()
			write(inImmutable)
			db.rotate()
			write(inMemtable)

			want := 32 * table.EntrySize([]byte(key), make([]byte, 90))
			if inImmutable != absent {
				want = int64(max(inImmutable, 0))
			}
			if inMemtable != absent {
				want = 0
			}
			before := db.InnerMemtableGarbage()
			db.delete(key)
			require.Equal(t, want, db.InnerMemtableGarbage()-before,
				"what a delete hides, with values of %d bytes in the memtable, %d in the immutable memtable and 90 in a table (%d is none, and %d a tombstone)",
				inMemtable, inImmutable, absent, deleted)
		}
	}
}

func TestAWriteIsEstimatedOnlyOnceItIsInTheLog(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Write, simdisk.Sync} {
		db := newTestDB(t, manualWork)
		db.put("a", valueOfSize(largeValueBytes))
		db.flush()

		db.disk.FailNext(kind, ".wal", simdisk.ErrIO)
		require.ErrorIs(t, db.Delete([]byte("a")), simdisk.ErrIO)
		require.Zero(t, db.InnerMemtableGarbage(), "the memtable's garbage, after a delete whose %s has failed", kind)
	}
}

func TestAnEstimateKeepsItsTablesUntilItEndsAndThenDeletesThoseThatAreObsolete(t *testing.T) {
	key := firstSampledKey()
	db := newHandBuiltDB(t)
	number := db.addTable(1, valueEntry(key, 1, "1"))
	var seen string
	db.disk.OnNext(simdisk.Read, ".sst", func() error {
		if db.treeIsLocked() {
			seen = "tree.mu held"
			return nil
		}
		waittest.Meanwhile(func() { db.retireTable(number) })
		seen = fmt.Sprintf("writeMu held: %v, table files: %d", db.writeMutexIsHeld(), len(db.files(".sst")))
		return nil
	})

	db.delete(key)
	require.Equal(t, "writeMu held: true, table files: 1", seen, "the state while the estimate reads a table that a compaction has just replaced")
	require.Empty(t, db.files(".sst"), "the estimate was the last to use the table, so db.releaseView must delete it")
}

func TestNoEstimateKeepsItsViewWhereverItEnds(t *testing.T) {
	db := newHandBuiltDB(t)
	number := db.addTable(1, valueEntry("b", 1, "1"), valueEntry("y", 2, valueOfSize(largeValueBytes)))
	db.put("immutable", "1")
	db.FreezeMemtable()
	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	for _, key := range []string{"b", "b", "immutable", "m", "y", "z"} {
		db.delete(key)
		db.put(key, "1")
	}

	db.retireTable(number)
	require.Empty(t, db.files(".sst"), "each estimate must release its view, or old tables can never be deleted")
}

func TestOnlyARotationClearsTheMemtablesGarbageAndItClearsNothingElse(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.InnerSetL0ReadCost(7)
	db.rotate()
	require.EqualValues(t, 7, db.InnerL0ReadCost(), "the other field of costs, after a rotation")

	db.InnerAddMemtableGarbage(5)
	db.runDueWork()
	db.compactLevel(0)
	require.EqualValues(t, 5, db.InnerMemtableGarbage(), "the new memtable's garbage, after the old one has been flushed and compacted")
}

func TestAPutIsEstimatedOnlyIfThatCouldCountAnything(t *testing.T) {
	unsampled := firstUnsampledKey()
	sampled := firstSampledKey()
	for _, c := range []struct {
		write     string
		do        func(db *testDB)
		valueSize int // of the key's version in the immutable memtable
		want      int
	}{
		{"a put of a key that is not sampled", func(db *testDB) { db.put(unsampled, "1") }, 300, 0},
		{"a put of a sampled key", func(db *testDB) { db.put(sampled, "1") }, 300, 300},
		{"a delete of a key that is not sampled", func(db *testDB) { db.delete(unsampled) }, 300, 300},
		{"a put over a memtable that is merely full", func(db *testDB) { db.put(unsampled, "1") }, 700, 0},
		{"a put over a memtable of twice its size", func(db *testDB) { db.put(unsampled, "1") }, 1000, 1000},
	} {
		db := newTestDB(t, smallAndManual)
		db.put(unsampled, valueOfSize(c.valueSize))
		db.put(sampled, valueOfSize(c.valueSize))
		db.rotate()

		c.do(db)
		require.EqualValues(t, c.want, db.InnerMemtableGarbage(), "the memtable's garbage after %s", c.write)
	}
}

func TestAPutIsEstimatedForAnyOfThreeReasons(t *testing.T) {
	for _, immutableBytes := range []int{0, 1999, 2000} {
		for _, tableValueSize := range []int{1, largeValueBytes} {
			db := newTestDB(t, smallAndManual)
			db.put("a", valueOfSize(tableValueSize))
			db.flushDownTo(2)
			if immutableBytes > 0 {
				db.put("m", valueOfSize(valueSizeFor(immutableBytes)))
				db.rotate()
			}
			db.put("m", valueOfSize(5000)) // The size of the memtable itself plays no part.

			input := fmt.Sprintf("with an immutable memtable of %d bytes of 1000, and a value of %d in L2", immutableBytes, tableValueSize)
			want := immutableBytes == 2000 || tableValueSize == largeValueBytes
			require.Equal(t, want, db.InnerShouldEstimatePut(firstUnsampledKey()), "shouldEstimatePut of a key that is not sampled, %s", input)
			require.True(t, db.InnerShouldEstimatePut(firstSampledKey()), "shouldEstimatePut of a sampled key, %s", input)
		}
	}
}

func TestShouldEstimatePutTakesTheTreesMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireEachTakesTheTreeMutex(t, db, engine.TreeCall{Name: "shouldEstimatePut", Run: func() { db.InnerShouldEstimatePut("a") }})
}

func TestADeleteThatIsInTheLogSucceedsThoughCloseLeavesItNoView(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.flushOverlappingTables(1)
	deleted, resume := db.runUntilItSyncs(".wal", func() error { return db.Delete([]byte("a")) })
	closed := runUntilItWaits(db.Close)

	resume()
	require.NoError(t, <-deleted, "Delete")
	require.NoError(t, <-closed, "Close")
	db.open()
	requireAbsent(t, db, "a")
}

func TestAMemtableIsRotatedEarlyOnceItHidesTooMuch(t *testing.T) {
	var reasons []engine.RotationReason
	opts := engine.Options{ManualWork: true, MemtableSize: 40_000}
	opts.Trace = func(event engine.Event) {
		if rotation, ok := event.(engine.RotationEvent); ok {
			reasons = append(reasons, rotation.Reason)
		}
	}
	db := newTestDB(t, opts)
	db.put("a", valueOfSize(8000))
	db.flush()
	db.put("b", valueOfSize(500))
	reasons = nil

	stats := db.Stats()
	allowed := stats.MemtableBytes + opts.MemtableSize/4 + stats.Levels[0].Bytes/8
	db.InnerAddMemtableGarbage(allowed)
	db.runDueWork()
	require.Empty(t, reasons, "a memtable of %d bytes may hide %d, over tables of %d", stats.MemtableBytes, allowed, stats.Levels[0].Bytes)

	db.InnerAddMemtableGarbage(1)
	db.runDueWork()
	require.Equal(t, []engine.RotationReason{engine.MemtableHidesGarbage}, reasons, "one more byte must cause one rotation")
}

func TestTheGarbageThatAMemtableMayHideGrowsWithTheTablesOfEveryLevel(t *testing.T) {
	for _, tableSize := range []int64{800, 1 << 40} {
		db := newDBInState(t, treeState{hasImmutable: true, memtableBytes: 600})
		allowed := int64(600 + 1000/4)
		for level := range version.NumLevels {
			db.InstallInMemory(addingTablesWithoutFiles(level, 1, tableSize))
			allowed += tableSize / 8

			db.InnerAddMemtableGarbage(allowed - db.InnerMemtableGarbage())
			input := fmt.Sprintf("a memtable of 600 bytes of 1000, over %d tables of %d", level+1, tableSize)
			require.False(t, db.InnerHidesTooMuch(), "%s may hide %d", input, allowed)
			db.InnerAddMemtableGarbage(1)
			require.True(t, db.InnerHidesTooMuch(), "%s may not hide more than %d", input, allowed)
		}
	}
}

func TestGarbageCausesNoRotationWhileThereIsNoRoomForOne(t *testing.T) {
	for _, obstacle := range []string{"an immutable memtable", "a full L0"} {
		db := newTestDB(t, manualWork)
		if obstacle == "a full L0" {
			db.flushOverlappingTables(compaction.L0Stop)
		} else {
			db.put("a", "1")
			db.rotate()
		}
		db.put("b", "1")
		db.InnerAddMemtableGarbage(1 << 30)

		before := db.disk.Fingerprint()
		require.NoError(t, db.InnerRotateEarly(), "rotateEarly")
		require.Equal(t, before, db.disk.Fingerprint(), "with %s, there must be no early rotation", obstacle)
	}
}

func TestTheWorkersAreWokenEachTimeACostPassesAMultipleOf256KiB(t *testing.T) {
	const step = 256 << 10
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		s := startSleeper(db)
		for _, c := range []struct {
			add   int64
			wakes bool
		}{{step - 1, false}, {1, true}, {0, false}, {step - 10, false}, {20, true}, {20, false}, {3 * step, true}, {1 << 40, true}, {20, false}} {
			before := db.InnerMemtableGarbage()
			s.looks.Store(0)
			db.InnerAddMemtableGarbage(c.add)
			synctest.Wait()

			require.Equal(t, before+c.add, db.InnerMemtableGarbage(), "the total, after adding %d to %d", c.add, before)
			require.Equal(t, c.wakes, s.looks.Load() > 0, "whether adding %d to %d wakes a sleeper", c.add, before)
		}
	})
}

func TestAddCostAddsToTheTotalThatItIsGivenAndOnlyThenWakesTheWorkers(t *testing.T) {
	db := newTestDB(t, manualWork)
	var total atomic.Int64
	db.TreeMutex().Lock()
	smallWaits, smallDone := waittest.StartUntilItWaits(func() { db.InnerAddCost(&total, 5) })
	largeWaits, largeDone := waittest.StartUntilItWaits(func() { db.InnerAddCost(&total, 1<<20) })
	seenByWorkers := total.Load()
	db.TreeMutex().Unlock()
	<-smallDone
	<-largeDone

	require.False(t, smallWaits, "an addition that passes no multiple must not take tree.mu")
	require.True(t, largeWaits, "an addition that passes a multiple must call wakeAll, which takes tree.mu")
	require.EqualValues(t, 5+1<<20, seenByWorkers, "the total, when the workers are woken")
	require.Zero(t, db.InnerMemtableGarbage(), "addCost was given another total than the memtable's")
}

func TestCostsThatAreAddedSideBySideAllCount(t *testing.T) {
	db := newTestDB(t, manualWork)
	var total atomic.Int64
	var adders sync.WaitGroup
	for range 4 {
		adders.Go(func() {
			for range 200_000 {
				db.InnerAddCost(&total, 1)
			}
		})
	}
	adders.Wait()
	require.EqualValues(t, 800_000, total.Load(), "the total, after four goroutines have each made 200,000 additions of 1")
}

func TestWhatAHotKeyHidesIsCountedOnceForEachMemtable(t *testing.T) {
	hotKey := firstSampledKey()
	db := newTestDB(t, manualWork)
	db.put(hotKey, valueOfSize(1000))
	db.flush()

	for range 200 {
		db.put(hotKey, valueOfSize(1000))
		db.runDueWork()
	}

	require.EqualValues(t, 1, db.Stats().Flushes,
		"writes that fill no memtable and hide only one value must not cause another flush")
}

// A memtable is flushed early if its writes hide many bytes in the tables. The
// engine estimates those bytes from a sample of the keys. Among the 64 keys
// here, some are in the sample and some are not.
func TestALargeValueThatIsHiddenAlreadyIsNotCountedAgain(t *testing.T) {
	const overwrittenKeys = 64
	steppedRun(t, func(t *testing.T, db *longRunDB) {
		for i := range overwrittenKeys {
			db.putNumbered(i, 50_000)
		}
		// Beside this much live data, the hidden values are not worth a compaction.
		for i := range 14 {
			db.putNumbered(1000+i, 1<<20)
		}
		db.compact()

		flushesBefore := db.Stats().Flushes
		for range 20 {
			for i := range overwrittenKeys {
				db.putNumbered(i, 10)
			}
		}

		flushes := db.Stats().Flushes - flushesBefore
		require.LessOrEqual(t, flushes, int64(1), "only the first round hides large values, so only it may cause a flush")
	})
}
