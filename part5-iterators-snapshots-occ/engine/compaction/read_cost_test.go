package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// jobOverhead is what even the smallest job costs, in bytes.
const jobOverhead = 1 << 20

func TestAJobIsWorthItOnceReadersHaveLostItsSizeAndItsOverhead(t *testing.T) {
	for _, size := range []int64{0, 500, 1 << 30, 1 << 60} {
		cost := size + jobOverhead
		require.False(t, compaction.IsWorthIt(cost-1, size), "IsWorthIt(%d, %d)", cost-1, size)
		require.True(t, compaction.IsWorthIt(cost, size), "IsWorthIt(%d, %d)", cost, size)
		require.True(t, compaction.IsWorthIt(cost+1, size), "IsWorthIt(%d, %d)", cost+1, size)
	}
}

func TestEvenOneTableInL0IsDueOnceReadersHavePaidForIt(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("a", "n")}
	v.Levels[1] = version.Level{tableOf("m", "m"), tableOf("x", "z")}
	const jobCost = 2*tableSize + jobOverhead

	require.Nil(t, policy.Next(v, compaction.ReaderStats{L0Cost: jobCost - 1}), "readers have lost less than the job would cost")

	job := policy.Next(v, compaction.ReaderStats{L0Cost: jobCost})
	requireJob(t, v, job, "L0 a-n; L1 m-m", 1)
	require.Equal(t, compaction.SlowReads, job.Reason)

	v.Levels[0] = nil
	require.Nil(t, policy.Next(v, compaction.ReaderStats{L0Cost: jobCost}), "an empty L0 needs no job, whatever readers have lost")
}

func TestAJobForReadersIsAMoveIfItCanBe(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("a", "n")}

	job := policy.Next(v, compaction.ReaderStats{L0Cost: 10 * jobOverhead})
	requireJob(t, v, job, "L0 a-n", 1)
	require.True(t, job.Move, "the table overlaps nothing in L1")
}

func TestFullLevelsAndGarbageGoBeforeAJobForReaders(t *testing.T) {
	readers := compaction.ReaderStats{L0Cost: 10 * jobOverhead}
	v := &version.Version{}
	v.Levels[0] = overlappingTables(1)
	v.Levels[1] = separateTables(4)
	require.Equal(t, compaction.LevelFull, policy.Next(v, readers).Reason)

	v.Levels[1] = separateTables(1)
	v.Levels[1][0].Garbage = 100
	require.Equal(t, compaction.TooMuchGarbage, policy.Next(v, readers).Reason)
}
