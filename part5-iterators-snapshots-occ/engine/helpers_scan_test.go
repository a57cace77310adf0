package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// A pair is one key that a scan returns, with its value.
type pair struct {
	key   string
	value string
}

// An iterable is anything that can be scanned: a DB, a snapshot or a transaction.
type iterable interface {
	NewIterator(lower, upper []byte) *engine.DBIter
}

// unbounded leaves one end of a scan open.
const unbounded = ""

// bound turns one end of a scan into what NewIterator takes.
func bound(key string) []byte {
	if key == unbounded {
		return nil
	}
	return []byte(key)
}

// scan returns the pairs from lower up to, but not including, upper.
func scan(t *testing.T, from iterable, lower, upper string) []pair {
	t.Helper()
	it := from.NewIterator(bound(lower), bound(upper))
	return collectAndClose(t, it)
}

// collectAndClose returns all pairs of an iterator, from its first. It fails the
// test if the iterator ends with an error.
func collectAndClose(t *testing.T, it *engine.DBIter) []pair {
	t.Helper()
	var pairs []pair
	for key, value := range it.All() {
		pairs = append(pairs, pair{string(key), string(value)})
	}
	require.NoError(t, it.Close(), "the scan must reach its end, but stopped after %d keys", len(pairs))
	return pairs
}

// countKeys returns the number of keys in a range. Unlike scan, it can be called
// on any goroutine, since it leaves an error to its caller.
func countKeys(from iterable, lower, upper string) (int, error) {
	it := from.NewIterator(bound(lower), bound(upper))
	count := 0
	for range it.All() {
		count++
	}
	return count, it.Close()
}

// firstKey returns the DB's first key, and how many dead entries the iterator
// passed on the way. A dead entry is a tombstone or an overwritten version.
func (db *testDB) firstKey() (key string, deadEntries int64) {
	db.t.Helper()
	before := db.Stats().DeadEntries
	it := db.NewIterator(nil, nil)
	it.First()
	key = string(it.Key())
	require.NoError(db.t, it.Close())
	return key, db.Stats().DeadEntries - before
}

// requireNothingPinned checks that no snapshot or iterator is still open.
func (db *testDB) requireNothingPinned() {
	db.t.Helper()
	require.Zero(db.t, db.Stats().Pinned, "every snapshot and iterator must have been released")
}

var verdictNames = map[engine.Verdict]string{
	engine.Emitted:  "emitted",
	engine.TooNew:   "too new",
	engine.Shadowed: "shadowed",
	engine.Deleted:  "deleted",
}

// verdictsOf scans an iterator from its first key, and closes it. It returns a line
// such as "a@5 emitted" for each entry that the iterator has met.
func verdictsOf(t *testing.T, it *engine.DBIter) []string {
	t.Helper()
	var lines []string
	it.Explain(func(d engine.Decision) {
		lines = append(lines, fmt.Sprintf("%s@%d %s", d.Key.User, d.Key.Seq(), verdictNames[d.Verdict]))
	})
	collectAndClose(t, it)
	return lines
}

// countEntriesMet returns a counter of the entries that an iterator meets from now on.
func countEntriesMet(it *engine.DBIter) *int {
	count := 0
	it.Explain(func(engine.Decision) {
		count++
	})
	return &count
}

// A model is a plain map that gets the same writes as the DB. A copy of the map
// is what a snapshot should be.
type model map[string]string

// scan returns what a scan of the DB should return.
func (m model) scan(lower, upper string) []pair {
	var pairs []pair
	for _, key := range slices.Sorted(maps.Keys(m)) {
		belowUpper := upper == unbounded || key < upper
		if key >= lower && belowUpper {
			pairs = append(pairs, pair{key, m[key]})
		}
	}
	return pairs
}
