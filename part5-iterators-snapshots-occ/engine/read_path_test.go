package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/shared/simdisk"
)

func TestStatsCountEachWriteThatIsLogged(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("apple", "red")
	db.delete("fig")
	db.disk.FailNext(simdisk.Write, ".wal", simdisk.ErrIO)
	require.ErrorIs(t, db.Put([]byte("pear"), []byte("ripe")), simdisk.ErrIO)

	const history = "after a put of apple=red, a delete of fig and a put that failed"
	stats := db.Stats()
	require.EqualValues(t, 11, stats.UserBytes, "UserBytes %s", history)
	require.EqualValues(t, 56, stats.LogBytes, "LogBytes %s", history)
	require.EqualValues(t, 203, stats.MemtableBytes, "MemtableBytes %s", history)
}

func TestStatsCountNoWriteThatIsRefusedUnsyncedOrReplayed(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	db.put("apple", "red")
	require.EqualValues(t, 8, db.Stats().UserBytes, "UserBytes after a put of apple=red under NoSync")
	db.close()

	db.opts.NoSync = false
	db.open()
	requireNoneCounted := func(history string) {
		t.Helper()
		require.Zero(t, db.Stats().UserBytes, "UserBytes %s", history)
		require.Zero(t, db.Stats().LogBytes, "LogBytes %s", history)
	}
	requireNoneCounted("right after Open")
	require.Error(t, db.Put(nil, []byte("1")))
	requireNoneCounted("after a put with an empty key")
	db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.Error(t, db.Put([]byte("a"), []byte("1")))
	requireNoneCounted("after a put whose sync failed")
	require.Error(t, db.Delete([]byte("a")))
	requireNoneCounted("after a delete that was refused")
}

func TestGetFindsAKeyInTheImmutableMemtable(t *testing.T) {
	db := newHandBuiltDB(t)
	db.put("a", "1")
	db.FreezeMemtable()

	requireValue(t, db, "a", "1", "the key is in the immutable memtable")
	requireAbsent(t, db, "b", "the key is in neither memtable")
}

func TestGetFindsAKeyInATableOfAnyLevel(t *testing.T) {
	for level := range version.NumLevels {
		db := newHandBuiltDB(t)
		db.addTable(level, valueEntry("a", 1, "1"), valueEntry("c", 2, ""))

		input := fmt.Sprintf("the only table is in L%d, and has a=1 and an empty value for c", level)
		requireValue(t, db, "a", "1", input)
		requireValue(t, db, "c", "", input)
		requireAbsent(t, db, "b", input)
		requireAbsent(t, db, "d", input)
	}
}

// The places in which a key can be, from the oldest to the newest.
var placesOldestFirst = []string{"L6", "L1", "the older table of L0", "the newer table of L0", "the immutable memtable", "the memtable"}

// writeToPlace gives key "k" a new version in one of placesOldestFirst. The empty value
// stands for a tombstone.
func (db *handBuiltDB) writeToPlace(place int, value string) {
	levels := []int{6, 1, 0, 0}
	seq := keys.Seq(place + 1)
	isTable := place < len(levels)
	switch {
	case isTable && value == "":
		db.addTable(levels[place], tombstoneEntry("k", seq))
	case isTable:
		db.addTable(levels[place], valueEntry("k", seq, value))
	case value == "":
		db.delete("k")
	default:
		db.put("k", value)
	}
	if placesOldestFirst[place] == "the immutable memtable" {
		db.FreezeMemtable()
	}
}

func TestGetTakesTheValueFromTheNewestPlace(t *testing.T) {
	db := newHandBuiltDB(t)
	for place, name := range placesOldestFirst {
		db.writeToPlace(place, name)
		requireValue(t, db, "k", name, "k is in", name, "and in every older place")
	}
}

func TestATombstoneHidesTheValuesInOlderPlaces(t *testing.T) {
	for newer := 1; newer < len(placesOldestFirst); newer++ {
		for older := range newer {
			db := newHandBuiltDB(t)
			db.writeToPlace(older, "old")
			db.writeToPlace(newer, "")
			requireAbsent(t, db, "k", "k has a value in", placesOldestFirst[older], "and a tombstone in", placesOldestFirst[newer])
		}
	}
}

func TestGetGoesOnPastATableThatHasNothingForIt(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(2, valueEntry("k", 1, "deep"))
	db.addTable(1, valueEntry("a", 2, "1"), valueEntry("z", 3, "1"))
	requireValue(t, db, "k", "deep", "the table in L1 spans k, but has only a and z")

	db.addTable(0, valueEntry("k", 101, "too new"), valueEntry("z", 4, "1"))
	requireValue(t, db, "k", "deep", "the table in L0 has k@101, which a read at 100 must not see")
}

func TestGetOpensOnlyTheTablesThatItNeeds(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(2, valueEntry("k", 1, "old"))
	db.addTable(1, valueEntry("a", 2, "1"))
	wanted := db.addTable(1, valueEntry("k", 3, "new"))
	db.addTable(0, valueEntry("z", 4, "1"))

	var opened []string
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Open {
			opened = append(opened, op.Path)
		}
		return nil
	})
	requireValue(t, db, "k", "new")
	require.Equal(t, []string{pathInDB(filename.Table(wanted))}, opened, "two tables do not span k, and one lies below its newest version")

	db.disk.SetHook(func(simdisk.Op) error { return simdisk.ErrIO })
	requireValue(t, db, "k", "new", "a second Get must find all that it needs in the cache, and leave the disk alone")
	db.disk.SetHook(nil)
}

func describeProbe(p engine.Probe) string {
	place := "memtable"
	if p.Immutable {
		place = "immutable memtable"
	}
	if p.Table != nil {
		place = fmt.Sprintf("L%d table %d", p.Level, p.Table.Number)
	}
	switch {
	case p.Table != nil && p.Immutable:
		return place + ": marked as the immutable memtable"
	case p.Found:
		return fmt.Sprintf("%s: %s@%d", place, p.Entry.Key.User, p.Entry.Key.Seq())
	case p.RuledOut:
		return place + ": ruled out"
	default:
		return place + ": not there"
	}
}

func TestEachProbeOfAReadIsReportedInOrder(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(3, valueEntry("kiwi", 1, "hard"))
	db.addTable(2, valueEntry("kiwi", 2, "ripe"))
	db.addTable(0, valueEntry("apple", 3, "red"), valueEntry("pear", 4, "green"))
	db.put("fig", "sweet")
	db.FreezeMemtable()
	db.put("plum", "sour")

	requireTrace := func(key string, want ...string) {
		t.Helper()
		var got []string
		db.onEvent = func(event engine.Event) {
			switch event := event.(type) {
			case engine.ReadEvent:
				got = append(got, fmt.Sprintf("read %s at %d", event.Key, event.ReadSeq))
			case engine.ProbeEvent:
				got = append(got, describeProbe(event.Probe))
			}
		}
		get(t, db, key)
		require.Equal(t, want, got, "the trace of Get(%q)", key)
	}
	requireTrace("plum", "read plum at 102", "memtable: plum@102")
	requireTrace("fig", "read fig at 102", "memtable: not there", "immutable memtable: fig@101")
	requireTrace("kiwi", "read kiwi at 102", "memtable: not there", "immutable memtable: not there",
		"L0 table 103: ruled out", "L2 table 102: kiwi@2")
	requireAbsent(t, db, "zucchini")

	stats := db.Stats()
	require.EqualValues(t, 4, stats.Gets, "Gets must count every Get, also one that finds nothing")
	require.EqualValues(t, 1, stats.FilterSkips, "FilterSkips must count table 103, for kiwi")
	require.EqualValues(t, 1, stats.BlocksSearched, "BlocksSearched must count one block of table 102")

	probes, err := db.Explain([]byte("kiwi"))
	require.NoError(t, err)
	require.Len(t, probes, 4, "find must pass each probe for kiwi to onProbe")
	_, err = db.Explain(nil)
	require.ErrorIs(t, err, engine.ErrEmptyKey, "find must check the key")
}

func TestChangingAValueFromATableDoesNotChangeTheCache(t *testing.T) {
	db := newHandBuiltDB(t)
	db.addTable(0, valueEntry("k", 1, "value"))

	value, err := db.Get([]byte("k"))
	require.NoError(t, err)
	clear(value)

	requireValue(t, db, "k", "value", "the caller has overwritten the result of an earlier Get")
}

func TestATableThatCannotBeReadIsAnErrorAndNotAnOlderValue(t *testing.T) {
	for failing := 1; ; failing++ {
		db := newHandBuiltDB(t)
		db.addTable(1, valueEntry("k", 1, "old"))
		db.addTable(0, valueEntry("k", 2, "new"))

		failed := failNthOperation(db.disk, failing)
		value, err := db.Get([]byte("k"))
		db.disk.SetHook(nil)
		if failed.Kind == "" {
			require.Greater(t, failing, 2, "Get must open the table and read it")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "%v failed, and Get returned %q", failed, value)
		requireValue(t, db, "k", "new", "the disk works again")
		require.NoError(t, db.Put([]byte("a"), nil), "a failed read must not stop the writes")
	}
}

func TestADamagedOrMissingTableEndsTheReadAndNothingElse(t *testing.T) {
	for _, level := range []int{0, 3} {
		for _, mishap := range []string{"damaged", "missing"} {
			db := newHandBuiltDB(t)
			db.addTable(6, valueEntry("k", 1, "old"))
			path := pathInDB(filename.Table(db.addTable(level, valueEntry("k", 2, "new"))))
			if mishap == "missing" {
				require.NoError(t, db.disk.Remove(path))
			} else {
				db.editFile(path, func(data []byte) []byte {
					data[0] ^= 1
					return data
				})
			}

			input := fmt.Sprintf("the newest version of k is in a %s table of L%d", mishap, level)
			value, err := db.Get([]byte("k"))
			require.ErrorIs(t, err, engine.ErrCorrupt, "%s, and Get returned %q", input, value)
			require.EqualValues(t, 1, db.Stats().Gets, "Gets must count a Get that fails")
			_, probes, _ := db.Find([]byte("k"))
			require.NotEmpty(t, probes, "%s; the probe of the memtable must be reported all the same", input)
			require.NoError(t, db.Put([]byte("a"), nil), "%s, which must not stop the writes", input)
		}
	}
}

func TestFindChecksTheKeyBeforeItProbes(t *testing.T) {
	db := newHandBuiltDB(t)
	for size, want := range map[int]error{0: engine.ErrEmptyKey, engine.MaxKeySize + 1: engine.ErrTooLarge} {
		_, probes, err := db.Find(make([]byte, size))
		require.ErrorIs(t, err, want, "find, with a key of %d bytes", size)
		require.Empty(t, probes, "the probes for a key of %d bytes", size)
	}

	reads := 0
	db.onEvent = func(engine.Event) { reads++ }
	_, err := db.Get(nil)
	require.ErrorIs(t, err, engine.ErrEmptyKey, "Get(nil)")
	require.EqualValues(t, 1, db.Stats().Gets, "get counts a read before find checks its key")
	require.Equal(t, 1, reads, "get traces a read before find checks its key")
}

// One table far from the key claims to cover it. Only a walk along the level would notice.
func TestAReadDoesNotLookAtEveryTableOfALevel(t *testing.T) {
	db := newHandBuiltDB(t)
	var edit version.Edit
	for i := range 63 {
		key := []byte(numberedKey(i))
		edit.Added[1] = append(edit.Added[1], &table.Meta{Number: uint64(1000 + i), Size: 1, Smallest: key, Largest: key})
	}
	db.InstallInMemory(edit)
	db.addTable(1, valueEntry("last", 1, "1"))
	edit.Added[1][5].Largest = []byte("z")

	requireValue(t, db, "last", "1", "the key is in the last of 64 tables of L1, and Covering would not have come to the sixth")
}

// failNthOperation makes one operation fail, counted from 1. The result says which it was,
// and stays zero for as long as there have been fewer.
func failNthOperation(disk *simdisk.Disk, nth int) *simdisk.Op {
	var failed simdisk.Op
	count := 0
	disk.SetHook(func(op simdisk.Op) error {
		count++
		if count != nth {
			return nil
		}
		failed = op
		return simdisk.ErrIO
	})
	return &failed
}
