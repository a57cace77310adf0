package compaction_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// tinyTables is like separateTables, for tables of a given size.
func tinyTables(count int, size int64) version.Level {
	tables := separateTables(count)
	for _, meta := range tables {
		meta.Size = size
	}
	return tables
}

func TestFourTinyNeighboursAreMergedWhereTheyAre(t *testing.T) {
	tables := tinyTables(8, 1)
	v := &version.Version{}
	v.Levels[2] = tables

	// This leaves three tiny tables on the left, and four on the right.
	tables[3].Size = tableSize / 2
	job := nextJob(t, v)
	require.Equal(t, tables[4:], job.Inputs.Levels[2], "the job must take just the four tiny neighbours")
	require.Equal(t, 2, job.Output, "tiny tables must stay in their level")

	tables[7].Size = tableSize / 2
	require.Nil(t, policy.Next(v, noReaders), "three tiny neighbours are too few for a job")
}

func TestATableIsTinyBelowASixteenthOfTheFullSize(t *testing.T) {
	larger := compaction.Policy{TableSize: 1600}
	v := &version.Version{}
	v.Levels[1] = tinyTables(4, 100)
	require.Nil(t, larger.Next(v, noReaders), "100 bytes of 1600 are not tiny")

	v.Levels[1] = tinyTables(4, 99)
	requireJob(t, v, larger.Next(v, noReaders), "L1 a-a b-b c-c d-d", 1)
}

func TestTinyTablesAreMergedInEveryLevelButL0(t *testing.T) {
	v := &version.Version{}
	for level := version.NumLevels - 1; level > 0; level-- {
		v.Levels[level] = tinyTables(5, 1)
		job := policy.Next(v, noReaders)
		requireJob(t, v, job, fmt.Sprintf("L%d a-a b-b c-c d-d e-e", level), level)
		require.Equal(t, compaction.TinyTables, job.Reason)
		require.False(t, job.Move, "a trivial move would join nothing")
	}

	v = &version.Version{}
	v.Levels[0] = tinyTables(4, 1)
	require.Equal(t, compaction.LevelFull, nextJob(t, v).Reason, "four tiny tables in L0 are just a full L0")
}

func TestTheFirstRowOfTinyTablesGoesFirst(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = tinyTables(10, 1)
	v.Levels[1][4].Size = tableSize

	requireJob(t, v, policy.Next(v, noReaders), "L1 a-a b-b c-c d-d", 1)
}

func TestOneJobTakesNoMoreTinyTablesThanFillOneTable(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = tinyTables(26, 5)

	require.Equal(t, v.Levels[1][:20], nextJob(t, v).Inputs.Levels[1], "twenty tables of 5 bytes make one of 100")
}

func TestTinyTablesGoBeforeFullLevelsAndGarbage(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = overlappingTables(8)
	v.Levels[0][0].Garbage = 700
	v.Levels[2] = tinyTables(4, 1)

	require.Equal(t, compaction.TinyTables, nextJob(t, v).Reason)
}
