package engine_test

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func TestAScanOfAnEmptyDBFindsNothing(t *testing.T) {
	db := newTestDB(t, manualWork)
	require.Empty(t, scan(t, db, unbounded, unbounded))
}

func TestAScanMergesBothMemtablesAndEveryLevel(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("c", "in L1")
	db.flush()
	db.compactLevel(0)
	db.put("a", "in L0")
	db.flush()
	db.put("d", "in the immutable memtable")
	db.rotate()
	db.put("b", "in the memtable")

	want := []pair{{"a", "in L0"}, {"b", "in the memtable"}, {"c", "in L1"}, {"d", "in the immutable memtable"}}
	require.Equal(t, want, scan(t, db, unbounded, unbounded))
}

func TestEachEntryGetsTheVerdictThatItsReadSequenceNumberCallsFor(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "old")
	db.put("b", "old")
	db.put("c", "old")
	db.put("a", "new")
	db.delete("b")
	it := db.NewIterator(nil, nil) // It reads at 5.
	db.put("a", "newer")
	db.delete("c")
	db.put("d", "newer")

	want := []string{
		"a@6 too new", "a@4 emitted", "a@1 shadowed",
		"b@5 deleted", "b@2 shadowed",
		"c@7 too new", "c@3 emitted",
		"d@8 too new",
	}
	require.Equal(t, want, verdictsOf(t, it), "the verdicts of an iterator that reads at 5")
	require.EqualValues(t, 3, db.Stats().DeadEntries, "the shadowed and deleted entries must be counted, and no others")
}

func TestATombstoneUnderANewerVersionIsShadowed(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.delete("a")
	db.put("a", "back")

	require.Equal(t, []string{"a@2 emitted", "a@1 shadowed"}, verdictsOf(t, db.NewIterator(nil, nil)))
}

// An iterator over a table builds each key in the same buffer as the one before.
func TestAKeyFromATableIsRememberedAfterTheMergeHasMovedOn(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, key := range []string{"k1", "k2", "k3", "k4"} {
		db.put(key, "old")
	}
	db.flush()
	db.put("k1", "new")
	db.delete("k2")
	db.put("k3", "new")
	db.flush()

	require.Equal(t, []pair{{"k1", "new"}, {"k3", "new"}, {"k4", "old"}}, scan(t, db, unbounded, unbounded))
}

func TestAnEmptyValueIsNotNil(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "")
	db.flush()
	it := db.NewIterator(nil, nil)

	it.First()
	require.Equal(t, []byte{}, it.Value(), "the value of a key that was put with an empty one")
	it.Next()
	require.Nil(t, it.Value(), "the value at the end")
	require.NoError(t, it.Close())
}

func TestAScanMeetsNoEntryOutsideItsBounds(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.delete("c")
	db.delete("d")

	it := db.NewIterator([]byte("b"), []byte("c"))
	require.Equal(t, []string{"b@2 emitted"}, verdictsOf(t, it), "a scan must seek to its lower bound, and stop at its upper even at a tombstone")
}

func TestATraceShowsAnIteratorAndItsVerdicts(t *testing.T) {
	db := openTraced(t, simdisk.New())
	put(t, db, "a", "1")
	require.NoError(t, db.Flush())
	put(t, db, "a", "2")

	scan(t, db, unbounded, unbounded)

	want := []engine.IteratorEvent{{ReadSeq: 2, Sources: 2}}
	require.Equal(t, want, eventsOfType[engine.IteratorEvent](db), "newIterator must call trace.openedIterator")
	require.Len(t, eventsOfType[engine.VerdictEvent](db), 2, "findNext must call reportDecision for each entry")
}

func TestTheMergeListsItsSourcesNewestFirst(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("in L0", "")
	db.flush()
	db.put("in the immutable memtable", "")
	db.rotate()
	db.put("in the memtable", "")
	it := db.NewIterator(nil, nil)
	it.First()

	heap, err := it.InspectHeap()
	require.NoError(t, err)
	keyOfChild := map[int]string{}
	for _, head := range heap.Heads {
		keyOfChild[head.Child] = string(head.Key.User)
	}
	require.Equal(t, map[int]string{0: "in the memtable", 1: "in the immutable memtable", 2: "in L0"}, keyOfChild)
	require.NoError(t, it.Close())
}

func TestOldAndNewIteratorsAgreeWithCopiesOfAMap(t *testing.T) {
	const keyCount = 30
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 256})
	random := rand.New(rand.NewPCG(5, 2))
	present := model{}

	for round := range 40 {
		old := db.NewIterator(nil, nil)
		past := maps.Clone(present)
		for range 20 {
			key := numberedKey(random.IntN(keyCount))
			if random.IntN(3) == 0 {
				db.delete(key)
				delete(present, key)
			} else {
				present[key] = strconv.Itoa(round)
				db.put(key, present[key])
			}
		}
		db.rotate()
		if round%4 == 3 {
			db.compactLevel(random.IntN(2))
		}

		lower := numberedKey(random.IntN(keyCount / 2))
		upper := numberedKey(random.IntN(keyCount))
		require.Equal(t, present.scan(lower, upper), scan(t, db, lower, upper), "a scan from %s up to %s, in round %d", lower, upper, round)
		require.Equal(t, past.scan(unbounded, unbounded), collectAndClose(t, old), "an iterator from before round %d", round)
	}
}
