package engine_test

import (
	"fmt"
	"testing"
	"testing/synctest"

	"example.com/terrace/shared/simdisk"
)

// Garbage is the overwritten values, the deleted values and the tombstones on
// the disk. These long runs check that the background work removes it unasked.

// In a sliding window, each new key pushes the oldest one out.
func TestASlidingWindowTakesAtMostTwiceItsLiveData(t *testing.T) {
	steppedRun(t, func(_ *testing.T, db *longRunDB) {
		// The engine estimates garbage from a sample of the keys. A window of fewer
		// than 5,000 keys would make too small a sample.
		window := max(scaled(20_000), 5000)
		checkEvery := window / 5
		for i := range window + scaled(400_000) {
			db.putNumbered(i, 1000)
			if i >= window {
				db.deleteNumbered(i - window)
			}
			if i > window && i%checkEvery == 0 {
				db.requireBoundedDisk(0)
			}
		}
		db.requireAllLiveValues()
	})
}

func TestSpaceComesBackAfterEveryKeyIsDeleted(t *testing.T) {
	for _, valueSize := range []int{1000, 500_000} {
		t.Run(fmt.Sprintf("values of %d bytes", valueSize), func(t *testing.T) {
			steppedRun(t, func(_ *testing.T, db *longRunDB) {
				keys := scaled(300_000_000) / valueSize
				for i := range keys {
					db.putNumbered(i, valueSize)
				}
				for i := range keys {
					db.deleteNumbered(i)
				}

				// There is no further write, and no Compact. The extra megabyte is for
				// the last few hundred values, which the sample may overlook.
				db.requireBoundedDisk(db.opts.MemtableSize + 1<<20)
			})
		})
	}
}

func TestSpaceComesBackAfterLargeValuesAreOverwrittenBySmallOnes(t *testing.T) {
	steppedRun(t, func(_ *testing.T, db *longRunDB) {
		keys := scaled(1600)
		for i := range keys {
			db.putNumbered(i, 100_000)
		}
		for i := range keys {
			db.putNumbered(i, 1)
		}

		db.requireBoundedDisk(db.opts.MemtableSize)
		db.requireAllLiveValues()
	})
}

// The last two tests have the workers on, and give them one thing to do at a time.

func TestOneDeleteWakesTheWorkersThatGiveItsSpaceBack(t *testing.T) {
	longRun(t, func(_ *testing.T, db *longRunDB) {
		db.put("huge", valueOfSize(10*int(db.opts.MemtableSize)))
		synctest.Wait()

		db.delete("huge")
		db.requireBoundedDisk(db.opts.MemtableSize)
	})
}

func TestAHugeValueGoesIfItIsOverwrittenWhileItIsBeingFlushed(t *testing.T) {
	longRun(t, func(_ *testing.T, db *longRunDB) {
		_, resumeFlush := db.disk.StallNext(simdisk.Sync, ".sst")
		db.put(longRunKey(1), valueOfSize(10*int(db.opts.MemtableSize)))
		synctest.Wait()

		// The huge value is in the immutable memtable now, and in no table yet.
		db.putNumbered(1, 1)
		resumeFlush()

		db.requireBoundedDisk(db.opts.MemtableSize)
	})
}
