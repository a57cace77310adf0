package engine_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
)

// The keys are all strings of up to three bytes, from those at which a mistake is likeliest.
func TestPrefixBoundsSelectExactlyTheKeysWithThePrefix(t *testing.T) {
	allKeys := allStrings([]byte{0x00, 'a', 'b', 0xfe, 0xff}, 3)
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	for _, key := range allKeys[1:] { // The first is empty, and a key cannot be.
		db.put(string(key), "")
	}

	for _, prefix := range allKeys {
		var want []pair
		for _, key := range allKeys[1:] {
			if bytes.HasPrefix(key, prefix) {
				want = append(want, pair{key: string(key)})
			}
		}
		got := collectAndClose(t, db.NewIterator(engine.PrefixBounds(prefix)))
		require.ElementsMatch(t, want, got, "the keys that start with %q", prefix)
	}
}

// allStrings returns every string of up to maxLength bytes from an alphabet. The
// empty string comes first.
func allStrings(alphabet []byte, maxLength int) [][]byte {
	all := [][]byte{{}}
	for i := 0; len(all[i]) < maxLength; i++ {
		for _, letter := range alphabet {
			longer := append(bytes.Clone(all[i]), letter)
			all = append(all, longer)
		}
	}
	return all
}

func TestPrefixBoundsLeavesThePrefixAlone(t *testing.T) {
	prefix := []byte("user:")

	lower, upper := engine.PrefixBounds(prefix)

	require.Equal(t, "user:", string(prefix))
	require.Equal(t, "user:", string(lower))
	require.Equal(t, "user;", string(upper))
}

func TestFromStartsAtTheFirstKeyAtOrAfterItsArgument(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, key := range []string{"a", "c", "e", "g"} {
		db.put(key, "value")
	}
	it := db.NewIterator([]byte("b"), []byte("g"))
	defer func() { require.NoError(t, it.Close()) }()
	keysFrom := func(start string) []string {
		var keys []string
		for key := range it.From([]byte(start)) {
			keys = append(keys, string(key))
		}
		require.NoError(t, it.Err())
		return keys
	}

	require.Equal(t, []string{"e"}, keysFrom("e"), "a key that exists is included")
	require.Equal(t, []string{"e"}, keysFrom("d"), "the key need not exist")
	require.Equal(t, []string{"c", "e"}, keysFrom("a"), "the lower bound still holds")
	require.Empty(t, keysFrom("f"), "the upper bound still holds")
}

func TestANewIteratorIsUnpositioned(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	it := db.NewIterator(nil, nil)
	defer func() { require.NoError(t, it.Close()) }()

	require.False(t, it.Valid(), "a new iterator must be at no key")
	it.Next()
	require.False(t, it.Valid(), "only First or Seek may position it")
	it.First()
	require.Equal(t, "a", string(it.Key()))
}

func TestTheBoundsShareNoMemoryWithThePrefix(t *testing.T) {
	prefix := []byte("user:")
	lower, upper := engine.PrefixBounds(prefix)

	clear(prefix)

	require.Equal(t, "user:", string(lower), "the lower bound, after the caller has reused the prefix")
	require.Equal(t, "user;", string(upper), "the upper bound, after the caller has reused the prefix")
}

func TestARangeLoopMayBreakAndLeavesTheIteratorOpen(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	it := db.NewIterator(nil, nil)

	for range it.All() {
		break
	}

	require.Equal(t, "a", string(it.Key()), "a break must leave the iterator where it is")
	require.Equal(t, []pair{{"a", "1"}, {"b", "2"}}, collectAndClose(t, it), "a second loop must start from the first key")
}

func TestPrefixBoundsOfEveryShapeAreExactAndHaveTheirOwnMemory(t *testing.T) {
	upperOf := map[string][]byte{
		"a":         []byte("b"),
		"a\xff\xff": []byte("b"),
		"\xffa":     []byte("\xffb"),
		"a\x7f":     []byte("a\x80"),
		"\xc3\xbf":  []byte("\xc3\xc0"),
		"\xff\xff":  nil,
	}
	for text, want := range upperOf {
		prefix := []byte(text)
		lower, upper := engine.PrefixBounds(prefix)
		require.Equal(t, text, string(prefix), "PrefixBounds must not change its argument")

		clear(prefix)
		require.Equal(t, text, string(lower), "the lower bound for %q, after the caller has reused the prefix", text)
		clear(lower)
		require.Equal(t, want, upper, "the upper bound for %q, after the caller has reused the prefix and the lower bound", text)
	}
}

func TestAllAndFromSeekEachTimeThatALoopStartsAndNoSooner(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, key := range []string{"a", "b", "c"} {
		db.put(key, "")
	}
	it := db.NewIterator(nil, nil)

	all := it.All()
	fromB := it.From([]byte("b"))
	require.False(t, it.Valid(), "All and From must not move the iterator before a loop starts")

	for round := range 2 {
		seen := ""
		for key := range all {
			seen += string(key)
		}
		seen += " "
		for key := range fromB {
			seen += string(key)
		}
		require.Equal(t, "abc bc", seen, `loop %d over the results of All and of From("b")`, round+1)
	}
	require.NoError(t, it.Close())
}

func TestAnIteratorReadsTheViewThatItIsGivenAndNotThePresent(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "old")
	db.flush()
	db.put("b", "old")
	db.rotate()
	db.put("c", "old")

	it := db.NewIteratorInterrupted(func() {
		for _, key := range []string{"a", "b", "c"} {
			db.put(key, "new")
		}
		db.compact()
	})

	want := []pair{{"a", "old"}, {"b", "old"}, {"c", "old"}}
	require.Equal(t, want, collectAndClose(t, it), "a scan whose view was taken before three puts and a compaction")
}

func TestOpeningAnIteratorReadsNothingAndAddsTheCostOfL0Once(t *testing.T) {
	db := newTestDB(t, manualWork)
	for _, key := range []string{"a", "b"} {
		db.put(key, "")
		db.flush()
	}
	db.put("c", "")
	const want = 2 * compaction.L0TableCost

	it := db.NewIterator([]byte("a"), nil)

	heap, err := it.InspectHeap()
	require.NoError(t, err)
	require.Empty(t, heap.Heads, "NewIterator must not move the merge")
	require.EqualValues(t, want, db.InnerL0ReadCost(), "the cost of two tables in L0, after NewIterator")
	it.First()
	collectAndClose(t, it)
	require.EqualValues(t, want, db.InnerL0ReadCost(), "the cost of L0 must not grow when the iterator moves")
}

func TestAScanCopiesItsKeysAndValuesIntoAnArena(t *testing.T) {
	const keyCount = 500
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	for i := range keyCount {
		db.put(numberedKey(i), "value")
	}

	allocations := testing.AllocsPerRun(1, func() {
		_, err := countKeys(db, unbounded, unbounded)
		require.NoError(t, err)
	})

	require.Less(t, allocations, 1.5*keyCount, "the allocations for a scan of %d small keys", keyCount)
}
