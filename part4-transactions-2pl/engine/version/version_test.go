package version_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAReadTriesL0NewestFirstAndThenOneTableOfEachLevel(t *testing.T) {
	v := exampleVersion()
	require.Equal(t, []uint64{7, 5, 2}, tablesToTry(v, "f"), "the tables to try for the last key of table 2")
	require.Equal(t, []uint64{7, 5, 1}, tablesToTry(v, "g"), "the tables to try for the first key of table 1")
	require.Equal(t, []uint64{7, 5}, tablesToTry(v, "ff"), "the tables to try for a key between the two tables of L2")
}

func TestEachTableOfL0IsASortedRunAndSoIsEachOtherLevel(t *testing.T) {
	var runs [][]uint64
	for _, run := range exampleVersion().Runs() {
		runs = append(runs, numbersOf(run))
	}
	require.Equal(t, [][]uint64{{7}, {6}, {5}, {2, 1}}, runs, "the runs must come newest first, with none for an empty level")
}
