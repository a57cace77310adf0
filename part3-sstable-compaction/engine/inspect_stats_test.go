package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Every put here makes an entry of the same size, and a tombstone is half of that.
func TestSpaceAmplificationCountsOnlyWhatIsDead(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireAmplification := func(want float64, contents string) {
		t.Helper()
		got, err := db.SpaceAmplification()
		require.NoError(t, err)
		require.InDelta(t, want, got, 0.001, "space amplification is wrong for tables with %s", contents)
	}

	db.put("a", "1")
	db.put("b", "1")
	db.flush()
	requireAmplification(1, "2 live values")

	db.put("c", "1")
	db.put("d", "1")
	db.flush()
	requireAmplification(1, "4 live values")

	db.put("a", "2")
	db.put("b", "2")
	db.flush()
	requireAmplification(1.5, "4 live values and 2 dead ones")

	db.delete("a")
	db.delete("b")
	db.flush()
	requireAmplification(3.5, "2 live values, 4 dead ones and 2 tombstones")
}

func TestStatsCountWhatReadsCost(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("z", "1")
	db.flush()
	db.put("b", "22")
	db.put("y", "22")
	db.flush()

	requireValue(t, db, "b", "22") // This Get reads a block from the disk.
	requireValue(t, db, "y", "22") // This one finds the same block in the cache.
	requireAbsent(t, db, "m")      // The Bloom filters of both tables rule m out.

	stats := db.Stats()
	require.EqualValues(t, 3, stats.Gets, "Gets must count every Get")
	require.EqualValues(t, 2, stats.BlocksSearched, "BlocksSearched must count a block for b and one for y")
	require.EqualValues(t, 1, stats.BlocksRead, "BlocksRead must not count a block from the cache")
	require.EqualValues(t, 2, stats.FilterSkips, "FilterSkips must count both tables for m")
	require.EqualValues(t, 10, stats.UserBytes, "UserBytes must count the bytes of keys and values")
	require.Equal(t, stats.Levels[0].Bytes, stats.TableBytes, "TableBytes must count what the flushes wrote")
}
