package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

func TestTablesThatOverlapNothingAreOnlyMoved(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("o", "p"), tableOf("m", "n"), tableOf("k", "l"), tableOf("i", "j")}
	v.Levels[1] = version.Level{tableOf("a", "h")}
	require.True(t, nextJob(t, v).Move, "there is nothing to merge, so no table must be rewritten")
}

func TestTablesThatOverlapEachOtherAreMerged(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("o", "p"), tableOf("m", "o"), tableOf("k", "l"), tableOf("i", "j")}
	v.Levels[1] = version.Level{tableOf("a", "h")}
	require.False(t, nextJob(t, v).Move, `a move would leave two tables with "o" in L1`)
}

func TestTablesThatOverlapTheNextLevelAreMerged(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("o", "p"), tableOf("m", "n"), tableOf("k", "l"), tableOf("i", "j")}
	v.Levels[1] = version.Level{tableOf("a", "i")}
	require.False(t, nextJob(t, v).Move, `a move would leave two tables with "i" in L1`)
}

func TestTablesOfL0MayOverlapThoughTheyAreNoNeighboursInAge(t *testing.T) {
	for _, l0 := range []version.Level{
		{tableOf("a", "c"), tableOf("m", "n"), tableOf("x", "z"), tableOf("b", "d")},
		{tableOf("m", "n"), tableOf("a", "z"), tableOf("A", "B"), tableOf("C", "D")},
		{tableOf("k", "k"), tableOf("a", "b"), tableOf("k", "k"), tableOf("c", "d")},
	} {
		v := &version.Version{}
		v.Levels[0] = l0
		require.False(t, nextJob(t, v).Move, "a move of %q would leave tables that overlap in L1", describe(v))
	}
}

func TestLookingForAMoveLeavesL0InItsOrder(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("o", "p"), tableOf("k", "l"), tableOf("m", "n"), tableOf("i", "j")}

	require.True(t, nextJob(t, v).Move, "no two tables overlap")
	require.Equal(t, "L0 o-p k-l m-n i-j", describe(v), "readers share the Version, and need L0 newest first")
}

func TestATableOfADeeperLevelIsMovedIfTheNextLevelHasRoomForItsKeys(t *testing.T) {
	v := &version.Version{}
	v.Levels[1] = version.Level{sizedTable("m", "p", 4*tableSize)}
	v.Levels[2] = version.Level{tableOf("a", "l"), tableOf("q", "z")}
	v.Levels[3] = version.Level{tableOf("a", "z")}

	job := nextJob(t, v)
	requireJob(t, v, job, "L1 m-p", 2)
	require.True(t, job.Move, "the table fits between the two of L2")
	require.Equal(t, compaction.LevelFull, job.Reason)

	v.Levels[2] = version.Level{tableOf("a", "m")}
	require.False(t, nextJob(t, v).Move, `a move would leave two tables with "m" in L2`)
}

func TestTheEditOfAMoveTakesTheSameTablesOneLevelDown(t *testing.T) {
	for level := range version.NumLevels - 1 {
		moved := version.Level{tableOf("a", "b"), tableOf("c", "d")}
		moved[0].Number = 8
		moved[1].Number = 7
		moved[1].Garbage = 30
		moved[1].LargeEntries = 2
		job := &compaction.Job{Output: level + 1, Move: true}
		job.Inputs.Levels[level] = moved

		edit := job.MoveEdit()
		require.ElementsMatch(t, []uint64{7, 8}, edit.Removed, "the tables must leave L%d", level)
		require.ElementsMatch(t, moved, edit.Added[level+1], "the tables must enter L%d", level+1)
		require.EqualValues(t, 30, moved[1].Garbage, "a move frees nothing, so a table must keep its Garbage")

		edit.Removed = nil
		edit.Added[level+1] = nil
		require.Equal(t, version.Edit{}, edit, "the edit of a move from L%d must do nothing else", level)
	}
}
