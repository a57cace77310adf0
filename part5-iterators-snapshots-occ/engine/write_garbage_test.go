package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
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

func TestShouldEstimatePutTakesTheTreesMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireEachTakesTheTreeMutex(t, db, engine.TreeCall{Name: "shouldEstimatePut", Run: db.InnerShouldEstimatePut})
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
		}{{step - 1, false}, {1, true}, {0, false}, {step - 10, false}, {20, true}, {20, false}, {3 * step, true}} {
			before := db.InnerMemtableGarbage()
			s.looks.Store(0)
			db.InnerAddMemtableGarbage(c.add)
			synctest.Wait()

			require.Equal(t, before+c.add, db.InnerMemtableGarbage(), "the total, after adding %d to %d", c.add, before)
			require.Equal(t, c.wakes, s.looks.Load() > 0, "whether adding %d to %d wakes a sleeper", c.add, before)
		}
	})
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
	longRun(t, func(t *testing.T, db *longRunDB) {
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
			synctest.Wait()
		}

		flushes := db.Stats().Flushes - flushesBefore
		require.LessOrEqual(t, flushes, int64(1), "only the first round hides large values, so only it may cause a flush")
	})
}
