package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/shared/simdisk"
)

// Keys that arrive in order make tables that move down the levels without a
// merge. So if the flush kept these tombstones, no compaction would drop them.
func TestAQueueThatIsKeptEmptyTakesNoSpace(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range 20 {
		db.put(numberedKey(i), "job")
		db.delete(numberedKey(i))
		if i%2 == 0 {
			db.flush()
		} else {
			db.crashAndRecover(simdisk.Loss{}) // Recovery flushes too.
		}
	}

	require.Zero(t, db.tableCount(), "a flush must drop a tombstone that hides nothing in the tables")
}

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

func TestOneHugeWriteDoesNotStayInMemory(t *testing.T) {
	longRun(t, func(t *testing.T, db *longRunDB) {
		db.put("huge", valueOfSize(4*int(db.opts.MemtableSize)))
		synctest.Wait()

		require.Zero(t, db.Stats().MemtableBytes, "a full memtable must be flushed without waiting for another write")
	})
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

// firstSampledKey returns a key that counts towards the estimate of hidden bytes.
func firstSampledKey() string {
	for number := 0; ; number++ {
		key := numberedKey(number)
		if table.IsSampled([]byte(key)) {
			return key
		}
	}
}
