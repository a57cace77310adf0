package compaction_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestEachLevelHasTenTimesTheCapacityOfTheOneAbove(t *testing.T) {
	want := []float64{1: 400, 2: 4000, 3: 40_000, 4: 400_000, 5: 4_000_000, 6: 40_000_000}
	for level := 1; level < version.NumLevels; level++ {
		require.InDelta(t, want[level], policy.Capacity(level), 0.001, "Capacity(%d), for tables of %d bytes", level, tableSize)
	}
}

func TestALevelThatIsEmptyOrHasNoNextOneHasNoJob(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = separateTables(1)
	v.Levels[6] = separateTables(1)
	for _, level := range []int{0, 2, 5, 6, 7, 100, -1} {
		require.Nil(t, policy.MergeLevel(v, level), "MergeLevel(%q, %d)", describe(v), level)
	}
}

func TestEveryLevelButTheLastCanBeMergedIntoTheNext(t *testing.T) {
	for level := range version.NumLevels - 1 {
		v := &version.Version{}
		v.Levels[level] = version.Level{tableOf("a", "z")}

		job := policy.MergeLevel(v, level)
		requireJob(t, v, job, fmt.Sprintf("L%d a-z", level), level+1)
		require.Equal(t, compaction.AskedFor, job.Reason)
		require.False(t, job.Move, "MergeLevel must leave Move false")
	}
}

func TestAllOfL0GoesWithAllThatItOverlaps(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("f", "j"), tableOf("c", "g")}
	v.Levels[1] = version.Level{tableOf("a", "b"), tableOf("c", "d"), tableOf("e", "e"), tableOf("j", "k"), tableOf("l", "z")}
	v.Levels[2] = version.Level{tableOf("a", "z")}

	requireJob(t, v, policy.MergeLevel(v, 0), "L0 f-j c-g; L1 c-d e-e j-k", 1)
}

func TestAnyTableOfL0MayHaveTheSmallestKeyOrTheLargest(t *testing.T) {
	for _, l0 := range []version.Level{
		{tableOf("c", "r"), tableOf("h", "i"), tableOf("j", "k")},
		{tableOf("h", "i"), tableOf("c", "r"), tableOf("j", "k")},
		{tableOf("h", "i"), tableOf("j", "k"), tableOf("c", "r")},
		{tableOf("j", "r"), tableOf("h", "i"), tableOf("c", "k")},
		{tableOf("h", "i"), tableOf("c", "r"), tableOf("f", "m")},
	} {
		v := &version.Version{}
		v.Levels[0] = l0
		wantInputs := describe(v) + "; L1 b-c r-s"
		v.Levels[1] = version.Level{tableOf("a", "a"), tableOf("b", "c"), tableOf("r", "s"), tableOf("t", "z")}
		before := describe(v)

		job := policy.MergeLevel(v, 0)
		require.Equal(t, before, describe(v), "MergeLevel must not change the Version, which readers share")
		requireJob(t, v, job, wantInputs, 1)
	}
}

// The output may be one table from a to z. If the table from m to n stayed, the two would overlap.
func TestATableInAGapBetweenThoseOfL0GoesToo(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("y", "z"), tableOf("a", "b")}
	v.Levels[1] = version.Level{tableOf("m", "n")}

	requireJob(t, v, policy.MergeLevel(v, 0), "L0 y-z a-b; L1 m-n", 1)
}

// The table from g to m overlaps one table, and the others overlap two.
func TestBelowL0TheTableWithTheLeastOverlapGoes(t *testing.T) {
	v := &version.Version{HasLargeEntries: true}
	v.Levels[1] = version.Level{tableOf("a", "f"), tableOf("g", "m"), tableOf("n", "z")}
	v.Levels[2] = version.Level{tableOf("a", "b"), tableOf("c", "f"), tableOf("g", "n"), tableOf("o", "z")}
	v.Levels[3] = version.Level{tableOf("k", "l")}
	v.Levels[6] = version.Level{tableOf("y", "z")}
	before := describe(v)

	job := policy.MergeLevel(v, 1)
	require.Equal(t, before, describe(v), "MergeLevel must not change the Version, which readers share")
	requireJob(t, v, job, "L1 g-m; L2 g-n", 2)
}

// The three tables cost 19/10, 110/100 and 30/20. The cheapest has the most overlap,
// both in bytes and in tables, and the three costs are equal if they are rounded down.
func TestOverlapIsMeasuredInBytesAgainstTheTablesOwnSize(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{sizedTable("a", "b", 10), sizedTable("c", "f", 100), sizedTable("g", "h", 20)}
	v.Levels[2] = version.Level{sizedTable("a", "b", 19), sizedTable("c", "d", 55), sizedTable("e", "f", 55), sizedTable("g", "h", 30)}

	requireJob(t, v, policy.MergeLevel(v, 1), "L1 c-f; L2 c-d e-f", 2)
}

func TestATableThatOverlapsNothingIsTheCheapest(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{tableOf("a", "b"), tableOf("c", "d"), tableOf("e", "f")}
	v.Levels[2] = version.Level{tableOf("a", "d")}

	requireJob(t, v, policy.MergeLevel(v, 1), "L1 e-f", 2)
}

func TestOfTablesThatAreEquallyCheapTheFirstGoes(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{tableOf("a", "b"), tableOf("c", "d"), tableOf("e", "f")}
	v.Levels[2] = version.Level{sizedTable("a", "b", 9000), sizedTable("c", "f", 5000)}

	requireJob(t, v, policy.MergeLevel(v, 1), "L1 c-d; L2 c-f", 2)
}

func TestEverythingGoesToTheDeepestLevelInUse(t *testing.T) {
	v := &version.Version{}
	require.Nil(t, policy.MergeAll(v), "with no tables, there is nothing to do")

	v.Levels[0] = overlappingTables(1)
	requireJob(t, v, policy.MergeAll(v), "L0 a-z", 1)

	v.Levels[3] = separateTables(1)
	requireJob(t, v, policy.MergeAll(v), "L0 a-z; L3 a-a", 3)

	v.Levels[0] = nil
	requireJob(t, v, policy.MergeAll(v), "L3 a-a", 3)

	v.Levels[6] = separateTables(1)
	requireJob(t, v, policy.MergeAll(v), "L3 a-a; L6 a-a", 6)
	require.Equal(t, compaction.AskedForAll, policy.MergeAll(v).Reason)
}

func TestEverythingGoesDeeperIfItWouldNotFit(t *testing.T) {
	for _, c := range []struct {
		bytes  int64
		output int
	}{{399, 1}, {400, 2}, {3999, 2}, {4000, 3}, {40_000, 4}, {4_000_000, 6}, {1 << 40, 6}} {
		v := &version.Version{}
		v.Levels[0] = version.Level{sizedTable("a", "z", c.bytes-100)}
		v.Levels[1] = version.Level{sizedTable("a", "z", 100)}
		require.Equal(t, c.output, policy.MergeAll(v).Output, "the level for %d bytes in all, if L1 is full with 400", c.bytes)
	}
}
