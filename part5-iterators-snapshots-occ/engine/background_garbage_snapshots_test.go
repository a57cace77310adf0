package engine_test

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// requireKeptGarbageIsNotDue returns a DB whose only garbage is kept for a snapshot, and
// checks that no compaction is due. If one were, background workers would run it again and
// again. So tests that have such workers call this first, and fail rather than hang.
func requireKeptGarbageIsNotDue(t *testing.T) (*testDB, *engine.Snapshot) {
	t.Helper()
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 1000})
	db.put("a", valueOfSize(3000))
	snapshot := db.GetSnapshot()
	db.put("a", "new")
	for i := range 50 {
		db.delete(numberedKey(i))
	}
	db.compact()

	worked, err := db.Step()
	require.NoError(t, err)
	require.False(t, worked, "a snapshot needs all the old values and tombstones, so no compaction may be due; does KeptFor show that?")
	return db, snapshot
}

func TestGarbageThatIsKeptForASnapshotIsDueOnlyAfterItsRelease(t *testing.T) {
	db, snapshot := requireKeptGarbageIsNotDue(t)

	snapshot.Release()
	db.runDueWork()
	require.Less(t, db.bytesOnDisk(), int64(3000), "the old value must go once the snapshot is released")
}

// A snapshot keeps old versions on the disk. These long runs check that it keeps
// only those that it can read, and only for as long as it is held.

func TestGarbageThatASnapshotPinsWaitsForItsReleaseAndSetsOffNoLoop(t *testing.T) {
	const valueSize = 1000
	requireKeptGarbageIsNotDue(t)
	longRun(t, func(t *testing.T, db *longRunDB) {
		keys := scaled(40_000)
		for i := range keys {
			db.putNumbered(i, valueSize)
		}
		snapshot := db.GetSnapshot()
		for i := range keys {
			db.deleteNumbered(i)
		}
		db.flush()

		// Each scan passes all the dead entries, and so asks for a compaction.
		writtenBefore := db.Stats().TableBytes
		for range 150 {
			db.firstKey()
			synctest.Wait() // This call would never return if compactions went round in a circle.
		}

		// Each tombstone may be merged down to its value. After that, nothing helps.
		written := db.Stats().TableBytes - writtenBefore
		pinnedBytes := int64(keys) * valueSize
		require.Less(t, written, 4*pinnedBytes, "compactions must not keep rewriting what they cannot drop")
		requireValue(t, snapshot, longRunKey(0), valueOfSize(valueSize), "the snapshot must still read a deleted value")

		snapshot.Release()
		db.requireBoundedDisk(db.opts.TableSize / 4)
	})
}

func TestAnOlderSnapshotDoesNotKeepWhatOnlyALaterOneSaw(t *testing.T) {
	requireKeptGarbageIsNotDue(t)
	longRun(t, func(_ *testing.T, db *longRunDB) {
		// The oldest snapshot is of the empty database, and is never released.
		db.GetSnapshot()

		var laterSnapshots []*engine.Snapshot
		for range 5 {
			for i := range scaled(10_000) {
				db.putNumbered(i, 1000)
			}
			laterSnapshots = append(laterSnapshots, db.GetSnapshot())
		}
		db.compact()

		for _, snapshot := range laterSnapshots {
			snapshot.Release()
		}
		db.requireBoundedDisk(0)
	})
}

func TestGarbageThatWasPinnedAtCloseGoesAfterOpen(t *testing.T) {
	requireKeptGarbageIsNotDue(t)
	longRun(t, func(_ *testing.T, db *longRunDB) {
		keys := scaled(40_000)
		for i := range keys {
			db.putNumbered(i, 1000)
		}
		// This snapshot is never released. It ends with the DB that made it.
		db.GetSnapshot()
		for i := range keys {
			db.deleteNumbered(i)
		}
		db.compact()

		db.crashAndRecover(simdisk.Loss{})

		db.requireBoundedDisk(db.opts.TableSize / 4)
	})
}

func TestSnapshotsThatComeAndGoKeepTheDiskBounded(t *testing.T) {
	requireKeptGarbageIsNotDue(t)
	steppedRun(t, func(t *testing.T, db *longRunDB) {
		keys := scaled(20_000)
		snapshotEvery := keys / 10
		random := rand.New(rand.NewPCG(4, 4))
		held := db.GetSnapshot()

		for i := range 10 * keys {
			db.putNumbered(random.IntN(keys), 1000)
			if i%snapshotEvery == 0 {
				// The next snapshot is taken first, so one is held at all times.
				next := db.GetSnapshot()
				held.Release()
				held = next
				db.requireBoundedDisk(2 * db.opts.MemtableSize)
			}
		}

		require.Less(t, db.Stats().WriteAmplification(), 7.0, "write amplification must stay bounded")
	})
}
