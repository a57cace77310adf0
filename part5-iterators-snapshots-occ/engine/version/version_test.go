package version_test

import (
	"fmt"
	"iter"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestAllYieldsEveryTableFromTheTopLevelDown(t *testing.T) {
	v := exampleVersion().Apply(adding(6, tableOf(3, "a", "b")))
	var got []string
	for level, meta := range v.All() {
		got = append(got, fmt.Sprintf("%d in L%d", meta.Number, level))
	}
	require.Equal(t, []string{"7 in L0", "6 in L0", "5 in L0", "2 in L2", "1 in L2", "3 in L6"}, got, "the tables that All yields")
	require.EqualValues(t, 600, v.Size(), "the size of six tables of 100 bytes")
}

func TestAReadTriesL0NewestFirstAndThenOneTableOfEachLevel(t *testing.T) {
	v := exampleVersion()
	require.Equal(t, []uint64{7, 5, 2}, tablesToTry(v, "f"), "the tables to try for the last key of table 2")
	require.Equal(t, []uint64{7, 5, 1}, tablesToTry(v, "g"), "the tables to try for the first key of table 1")
	require.Equal(t, []uint64{7, 5}, tablesToTry(v, "ff"), "the tables to try for a key between the two tables of L2")
	require.Equal(t, []uint64{6, 5}, tablesToTry(v, "x"), "the tables to try for a key beyond table 7, which is the first of L0")
	require.Equal(t, []uint64{5, 2}, tablesToTry(v, "a"), "the tables to try for a key that only the last table of L0 covers")
	require.Empty(t, tablesToTry(v, "zz"), "the tables to try for a key after all of them")
}

func TestCoveringGoesDownToTheLastLevelAndSaysWhereEachTableIs(t *testing.T) {
	v := exampleVersion().Apply(adding(6, tableOf(3, "a", "c"))).Apply(adding(1, tableOf(4, "b", "b")))
	var got []string
	for level, meta := range v.Covering([]byte("b")) {
		got = append(got, fmt.Sprintf("%d in L%d", meta.Number, level))
	}
	require.Equal(t, []string{"5 in L0", "4 in L1", "2 in L2", "3 in L6"}, got, "the tables that cover b")
}

func TestCoveringDoesNotWalkAlongALevelBelowL0(t *testing.T) {
	for level := 1; level < version.NumLevels; level++ {
		v := &version.Version{}
		v.Levels[level] = levelWithDecoys()
		got := tablesToTry(v, "3000")
		firstFew := got[:min(len(got), 5)]
		require.Equal(t, []uint64{3000}, firstFew, "a binary search of L%d would never come to the decoys, which have the number 9999", level)
	}
}

func TestAllAndCoveringStopWhenTheLoopOverThemDoes(t *testing.T) {
	v := exampleVersion().Apply(adding(6, tableOf(3, "a", "z")))
	sequences := []struct {
		name   string
		tables iter.Seq2[int, *table.Meta]
	}{
		{"All", v.All()},
		{"Covering", v.Covering([]byte("f"))},
	}
	for _, sequence := range sequences {
		for wanted := 1; wanted <= 4; wanted++ {
			yields := 0
			sequence.tables(func(int, *table.Meta) bool {
				yields++
				return yields < wanted
			})
			require.Equal(t, wanted, yields, "%s must not call yield again once that has returned false", sequence.name)
		}
	}
}

func TestEachTableOfL0IsASortedRunAndSoIsEachOtherLevel(t *testing.T) {
	empty := &version.Version{}
	require.Empty(t, empty.Runs(), "the runs of a Version with no tables")

	v := exampleVersion().Apply(adding(6, tableOf(3, "a", "c"))).Apply(adding(1, tableOf(4, "b", "b")))
	var runs [][]uint64
	for _, run := range v.Runs() {
		runs = append(runs, numbersOf(run))
	}
	require.Equal(t, [][]uint64{{7}, {6}, {5}, {4}, {2, 1}, {3}}, runs, "the runs must come newest first, with none for an empty level")
}

func TestBelowHasOnlyTheDeeperLevels(t *testing.T) {
	withLarge := tableOf(3, "a", "c")
	withLarge.LargeEntries = 1
	v := exampleVersion().Apply(adding(6, withLarge)).Apply(adding(1, tableOf(4, "b", "b")))
	before := describe(v)

	wants := []string{"L1[4] L2[2 1] L6[3]", "L2[2 1] L6[3]", "L6[3]", "L6[3]", "L6[3]", "L6[3]", ""}
	for level, want := range wants {
		require.Equal(t, want, layout(v.Below(level)), "the tables below L%d, of %s", level, layout(v))
		require.Equal(t, before, describe(v), "Below(%d) must not change the Version", level)
		require.True(t, v.Below(level).HasLargeEntries, "Below(%d) must copy HasLargeEntries", level)
	}
	require.False(t, exampleVersion().Below(0).HasLargeEntries, "no table has a large entry")
}
