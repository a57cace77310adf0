package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestTheFullestLevelIsDue(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = overlappingTables(3)
	v.Levels[1] = separateTables(3)
	require.Nil(t, policy.Next(v, noReaders), "no job is due while each level has room for another table")

	v.Levels[0] = overlappingTables(4)
	require.Equal(t, 1, nextJob(t, v).Output, "L0 is full, so it must be merged into L1")

	v.Levels[1] = separateTables(9)
	require.Equal(t, 2, nextJob(t, v).Output, "L1 is now fuller than L0, so it must go first")
}

func TestAllOfL0GoesWithAllThatItOverlaps(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("f", "j"), tableOf("c", "g")}
	v.Levels[1] = version.Level{tableOf("a", "b"), tableOf("c", "d"), tableOf("e", "e"), tableOf("j", "k"), tableOf("l", "z")}

	var want version.Version
	want.Levels[0] = v.Levels[0]
	want.Levels[1] = version.Level{tableOf("c", "d"), tableOf("e", "e"), tableOf("j", "k")}

	job := policy.MergeLevel(v, 0)
	require.Equal(t, want, job.Inputs, "the job must take all of L0, and each table of L1 with a key from c to j")
	require.Equal(t, 1, job.Output, "L0 is merged into L1")
}

func TestBelowL0TheTableWithTheLeastOverlapGoes(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{tableOf("a", "f"), tableOf("g", "m"), tableOf("n", "z")}
	v.Levels[2] = version.Level{tableOf("a", "b"), tableOf("c", "f"), tableOf("g", "n"), tableOf("o", "z")}
	v.Levels[3] = version.Level{tableOf("k", "l")}

	var wantInputs, wantBelow version.Version
	wantInputs.Levels[1] = version.Level{tableOf("g", "m")}
	wantInputs.Levels[2] = version.Level{tableOf("g", "n")}
	wantBelow.Levels[3] = v.Levels[3]

	job := policy.MergeLevel(v, 1)
	require.Equal(t, wantInputs, job.Inputs, "the table from g to m overlaps one table, and the others overlap two")
	require.Equal(t, &wantBelow, job.Below, "Below must have just the levels that are deeper than the output")
}

func TestEverythingGoesToTheDeepestLevelInUse(t *testing.T) {
	v := &version.Version{}
	require.Nil(t, policy.MergeAll(v), "with no tables, there is nothing to do")

	v.Levels[0] = overlappingTables(1)
	v.Levels[3] = separateTables(1)
	require.Equal(t, 3, policy.MergeAll(v).Output, "data must not move up, even if there is room")
}

func TestEverythingGoesDeeperIfItWouldNotFit(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = overlappingTables(9)
	require.Equal(t, 2, policy.MergeAll(v).Output, "L1 has no room for nine tables")
}
