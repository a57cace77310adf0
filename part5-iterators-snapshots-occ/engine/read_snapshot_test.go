package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/shared/simdisk"
)

func TestTheSnapshotsAreListedInAscendingOrder(t *testing.T) {
	db := newTestDB(t, manualWork)
	var want []keys.Seq
	for seq := range keys.Seq(100) {
		db.GetSnapshot()
		want = append(want, seq)
		db.put("a", "")
	}

	require.Equal(t, want, db.SnapshotSeqs(), "the numbers of snapshots that were taken before each of 100 writes")
}

func TestASnapshotReadsTheStateInWhichItWasTaken(t *testing.T) {
	db := newTestDB(t, manualWork)
	empty := db.GetSnapshot()
	db.put("a", "old")
	db.put("b", "old")
	snapshot := db.GetSnapshot()
	db.put("a", "new")
	db.delete("b")
	db.put("c", "new")
	require.EqualValues(t, 2, snapshot.Seq(), "the sequence number of a snapshot after two writes")

	check := func(when string) {
		requireValue(t, snapshot, "a", "old", when)
		requireValue(t, snapshot, "b", "old", when)
		requireAbsent(t, snapshot, "c", when)
		require.Equal(t, []pair{{"a", "old"}, {"b", "old"}}, scan(t, snapshot, unbounded, unbounded), when)
		require.Equal(t, []pair{{"b", "old"}}, scan(t, snapshot, "b", "c"), when)
		require.Empty(t, scan(t, empty, unbounded, unbounded), when)
		require.Equal(t, []pair{{"a", "new"}, {"c", "new"}}, scan(t, db, unbounded, unbounded), when)
	}
	check("in the memtable")
	db.flush()
	check("after a flush")
	db.compact()
	check("after a compaction")
}

func TestTheBottomLevelKeepsWhatASnapshotReads(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("key", "1")
	// The two snapshots have the same read sequence number.
	released := db.GetSnapshot()
	held := db.GetSnapshot()
	db.delete("key")

	released.Release()
	released.Release() // A second Release must not count against the other snapshot.
	db.compact()

	requireValue(t, held, "key", "1", "a compaction must keep a deleted value that a snapshot reads")
	_, err := released.Get([]byte("key"))
	require.ErrorIs(t, err, engine.ErrClosed, "a released snapshot must refuse to read")

	held.Release()
	db.compact()
	require.Empty(t, db.files(".sst"), "the value and its tombstone must go after the last Release")
}

func TestReleasingOneSnapshotFreesOnlyWhatItAloneCouldSee(t *testing.T) {
	db := newTestDB(t, manualWork)
	var snapshots []*engine.Snapshot
	for range 3 {
		db.put("k", "seen by nobody")
		db.put("k", "seen by a snapshot")
		snapshots = append(snapshots, db.GetSnapshot())
	}
	db.put("k", "the newest")

	snapshots[1].Release()
	db.compact()

	want := []string{"k@7 emitted", "k@6 shadowed", "k@2 shadowed"}
	require.Equal(t, want, verdictsOf(t, db.NewIterator(nil, nil)), "what a compaction keeps for snapshots at 2 and 6")
	require.Equal(t, engine.Pinned{Snapshots: 2, SnapshotAge: 5}, db.Stats().Pinned)
}

func TestASnapshotHoldsNoTableBetweenItsReads(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	held := db.GetSnapshot()
	released := db.GetSnapshot()
	released.Release()

	requireValue(t, held, "a", "1")
	requireAbsent(t, held, "b")
	scan(t, held, unbounded, unbounded)
	_, err := released.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrClosed, "Get from a released snapshot")
	require.ErrorIs(t, released.NewIterator(nil, nil).Close(), engine.ErrClosed, "a scan of a released snapshot")

	db.put("a", "2")
	db.compact()
	require.Len(t, db.files(".sst"), 1, "each read must release its view, even a refused one, so the old table must be gone")
}

func TestAnIteratorOutlivesItsSnapshot(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "old")
	snapshot := db.GetSnapshot()
	db.put("a", "new")
	db.flush()
	it := snapshot.NewIterator(nil, nil)

	snapshot.Release()
	db.compact()

	require.Equal(t, []pair{{"a", "old"}}, collectAndClose(t, it))
	db.requireNothingPinned()
}

func TestASnapshotOfAClosedDBFailsWithErrClosed(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	early := db.GetSnapshot()
	db.close()

	for _, snapshot := range []*engine.Snapshot{early, db.GetSnapshot()} {
		_, err := snapshot.Get([]byte("a"))
		require.ErrorIs(t, err, engine.ErrClosed, "a snapshot must not read from a closed DB")
		require.ErrorIs(t, snapshot.NewIterator(nil, nil).Close(), engine.ErrClosed, "a snapshot must not scan a closed DB")
		snapshot.Release()
	}
}

func TestATraceShowsASnapshotAndOneRelease(t *testing.T) {
	db := openTraced(t, simdisk.New())
	put(t, db, "a", "1")

	snapshot := db.GetSnapshot()
	snapshot.Release()
	snapshot.Release()

	want := []engine.SnapshotEvent{{Seq: 1}, {Seq: 1, Released: true}}
	require.Equal(t, want, eventsOfType[engine.SnapshotEvent](db))
}

// If a key's versions were in two tables of one level, the newer table could go
// down alone. A Get would then find an older version first.
func TestOneKeysVersionsAreNeverSplitOverTwoTables(t *testing.T) {
	userKeys := []string{"a", "k", "z"}
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 32})

	// The snapshots keep 20 versions of each key, which is far more than TableSize.
	var snapshots []*engine.Snapshot
	for version := range 20 {
		for _, key := range userKeys {
			db.put(key, strconv.Itoa(version))
		}
		snapshots = append(snapshots, db.GetSnapshot())
	}
	db.flush()
	db.compactLevel(0)
	require.Equal(t, len(userKeys), db.tableCount(), "a compaction may start a new table only between two keys")

	for db.Stats().Levels[1].Tables > 0 {
		db.compactLevel(1)
		for _, key := range userKeys {
			requireValue(t, db, key, "19", "the newest version must win while the tables go down one by one")
		}
	}
	for version, snapshot := range snapshots {
		requireValue(t, snapshot, "k", strconv.Itoa(version), "each snapshot must read its own version")
	}
}

func TestASnapshotOutlivesFiftyThousandWrites(t *testing.T) {
	const writes = 50_000
	db := newTestDB(t, engine.Options{MemtableSize: 256 << 10, NoSync: true})
	db.put("a", "1")
	snapshot := db.GetSnapshot()

	db.put("a", "2")
	db.delete("a")
	for i := range writes {
		// Multiplying by a prime visits every key once, in a scattered order.
		db.put(numberedKey(i*7919%writes), "")
	}

	stats := db.Stats()
	require.Greater(t, stats.Flushes, int64(10), "the test needs many flushes to prove anything")
	require.Positive(t, stats.Compactions, "the test needs a compaction to prove anything")
	require.Equal(t, engine.Pinned{Snapshots: 1, SnapshotAge: writes + 2}, stats.Pinned,
		"a snapshot must pin a sequence number, and no memtable or table")
	requireValue(t, snapshot, "a", "1", "compactions must keep the version that a snapshot reads")
	requireAbsent(t, db, "a", "the kept version must not show through its tombstone")
}

func TestTheTreeListsEachHeldNumberOnceAndInOrder(t *testing.T) {
	db := newTestDB(t, manualWork)
	random := rand.New(rand.NewPCG(5, 6))
	var held []*engine.Snapshot
	for step := range 300 {
		choice := random.IntN(4)
		switch {
		case choice < 2:
			held = append(held, db.GetSnapshot())
		case choice == 2 && step > 5:
			db.SkipSequenceNumbers(1 << random.IntN(36))
		case len(held) > 0:
			i := random.IntN(len(held))
			held[i].Release()
			held = slices.Delete(held, i, i+1)
		}

		var want []keys.Seq
		for _, snapshot := range held {
			want = append(want, snapshot.Seq())
		}
		got := db.SnapshotSeqs()
		require.True(t, slices.Equal(slices.Compact(slices.Clone(want)), got), "with snapshots at %v, snapshotSeqs gives %v", want, got)
		require.Equal(t, len(held), db.Stats().Snapshots, "the snapshots counted in t.snapshots")
		clear(got) // The list is the caller's own.
	}
}

func TestATraceShowsASnapshotsOwnNumberOnceTheTreeHasChanged(t *testing.T) {
	db := newHandBuiltDB(t)
	var seen []string
	db.onEvent = func(event engine.Event) {
		e, ok := event.(engine.SnapshotEvent)
		if ok && !db.treeIsLocked() {
			seen = append(seen, fmt.Sprintf("%+v, with %d held", e, db.Stats().Snapshots))
		}
	}

	first := db.GetSnapshot()
	db.GetSnapshot()
	db.put("a", "1")
	first.Release()

	want := []string{"{Seq:100 Released:false}, with 1 held", "{Seq:100 Released:false}, with 2 held", "{Seq:100 Released:true}, with 1 held"}
	require.Equal(t, want, seen, "the events that come while tree.mu is free")
}

func TestASnapshotsGetHoldsItsViewUntilItEndsEvenIfItFails(t *testing.T) {
	for _, failure := range []error{nil, simdisk.ErrIO} {
		db := newHandBuiltDB(t)
		number := db.addTable(0, valueEntry("a", 1, "1"))
		snapshot := db.GetSnapshot()
		_, err := snapshot.Get(nil)
		require.Error(t, err, "Get of an empty key")

		db.onEvent = func(event engine.Event) {
			_, ok := event.(engine.ReadEvent)
			if ok && !db.treeIsLocked() {
				db.retireTable(number)
				db.disk.OnNext(simdisk.Read, ".sst", func() error { return failure })
			}
		}
		_, err = snapshot.Get([]byte("a"))

		require.ErrorIs(t, err, failure, "a Get whose table is replaced while it runs")
		require.Empty(t, db.files(".sst"), "the replaced table must go when the Get ends, with the error %v", failure)
	}
}

func TestAReleasedSnapshotSaysSoAndItsLastViewDeletesItsTables(t *testing.T) {
	db := newHandBuiltDB(t)
	number := db.addTable(0, valueEntry("a", 1, "1"))
	snapshot := db.GetSnapshot()
	it := snapshot.NewIterator(nil, nil)
	snapshot.Release()

	_, err := snapshot.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrReleased, "Get after Release")
	require.ErrorIs(t, snapshot.NewIterator(nil, nil).Err(), engine.ErrReleased, "NewIterator after Release")

	db.retireTable(number)
	require.Equal(t, []pair{{"a", "1"}}, collectAndClose(t, it), "an iterator from before the Release")
	require.Empty(t, db.files(".sst"), "the replaced table must go with that iterator")
}

func TestASnapshotIsRegisteredAndRemovedEvenOnAClosedDB(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	early := db.GetSnapshot()
	db.close()

	late := db.GetSnapshot()
	require.Equal(t, 2, db.Stats().Snapshots, "one snapshot from before Close, and one from after")
	early.Release()
	late.Release()
	db.requireNothingPinned()
}
