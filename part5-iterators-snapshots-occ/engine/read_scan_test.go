package engine_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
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
