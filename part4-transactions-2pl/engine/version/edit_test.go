package version_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/version"
)

func TestApplySortsL0NewestFirstAndOtherLevelsByKey(t *testing.T) {
	v := exampleVersion()
	require.Equal(t, "L0[7 6 5] L2[2 1]", layout(v), "the tables after the first edit; table 2 has lower keys than table 1")

	edit := adding(0, tableOf(8, "z", "z"))
	edit.Added[1] = version.Level{tableOf(9, "x", "y"), tableOf(11, "m", "n"), tableOf(10, "a", "b")}
	edit.Added[2] = version.Level{tableOf(12, "fa", "fz")}
	edit.Added[6] = version.Level{tableOf(13, "x", "y"), tableOf(15, "m", "n"), tableOf(14, "a", "b")}
	require.Equal(t, "L0[8 7 6 5] L1[10 11 9] L2[2 12 1] L6[14 15 13]", layout(v.Apply(edit)), "new tables must take their places among the old")
}

func TestApplyRemovesTablesFromAnyLevel(t *testing.T) {
	next := exampleVersion().Apply(version.Edit{Removed: []uint64{7, 1, 99, 6}})
	require.Equal(t, "L0[5] L2[2]", layout(next), "L0[7 6 5] L2[2 1], without 7, 1, 6 and the unknown 99")
}

func TestATableThatIsRemovedAndAddedByOneEditMoves(t *testing.T) {
	edit := adding(3, tableOf(2, "a", "f"))
	edit.Removed = []uint64{2}
	require.Equal(t, "L0[7 6 5] L2[1] L3[2]", layout(exampleVersion().Apply(edit)), "table 2 must leave L2 and arrive in L3")
}

func TestLastSeqAndLogOnlyGoUp(t *testing.T) {
	cases := []struct{ edit, want version.Edit }{
		{edit: version.Edit{}, want: version.Edit{LastSeq: 70, Log: 9}},
		{edit: version.Edit{LastSeq: 71}, want: version.Edit{LastSeq: 71, Log: 9}},
		{edit: version.Edit{Log: 10}, want: version.Edit{LastSeq: 70, Log: 10}},
		{edit: version.Edit{LastSeq: 69, Log: 8}, want: version.Edit{LastSeq: 70, Log: 9}},
	}
	for _, c := range cases {
		next := exampleVersion().Apply(c.edit)
		require.Equal(t, c.want.LastSeq, next.LastSeq, "LastSeq was 70, and the edit has %d", c.edit.LastSeq)
		require.Equal(t, c.want.Log, next.Log, "Log was 9, and the edit has %d", c.edit.Log)
	}
}

func TestAVersionHasLargeEntriesWhileOneOfItsTablesHas(t *testing.T) {
	v := exampleVersion()
	require.False(t, v.HasLargeEntries, "no table has a large entry")

	withLarge := tableOf(8, "a", "b")
	withLarge.LargeEntries = 1
	v = v.Apply(adding(1, withLarge))
	require.True(t, v.HasLargeEntries, "the edit has added a table with a large entry")
	v = v.Apply(adding(3, tableOf(9, "a", "b")))
	require.True(t, v.HasLargeEntries, "the table with the large entry is still there")
	v = v.Apply(version.Edit{Removed: []uint64{8}})
	require.False(t, v.HasLargeEntries, "the only table with a large entry has been removed")
}

func TestAnEditLeavesTheOldVersionAlone(t *testing.T) {
	edits := []version.Edit{
		{},
		{LastSeq: 80, Log: 12},
		{Removed: []uint64{7, 2}},
		adding(0, tableOf(8, "a", "m")),
		adding(2, tableOf(8, "A", "B")),
	}
	for i, edit := range edits {
		// With room to spare, an append to one of these levels would not copy it.
		old := exampleVersion()
		for level, tables := range old.Levels {
			old.Levels[level] = slices.Grow(tables, 10)
		}

		next := old.Apply(edit)
		require.NotSame(t, old, next, "edit %d: Apply must return a new Version", i)
		require.Equal(t, describe(exampleVersion()), describe(old), "edit %d: somebody may still be reading the old Version, so it must not change", i)
	}
}

func TestApplyNeitherChangesNorKeepsTheEditsSlices(t *testing.T) {
	edit := adding(1, tableOf(9, "x", "y"), tableOf(8, "a", "b"))
	next := exampleVersion().Apply(edit)
	require.Equal(t, []uint64{9, 8}, numbersOf(edit.Added[1]), "Apply must sort a slice of its own, and not the edit's")

	edit.Added[1][0] = tableOf(99, "a", "b")
	require.Equal(t, []uint64{8, 9}, numbersOf(next.Levels[1]), "the caller may reuse the edit's slices")
}
