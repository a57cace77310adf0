package anomalies

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
)

func TestTheSevenVersionsReallyLieInSevenPlaces(t *testing.T) {
	timeline := runCure(t, sevenPlaces, soundReader[0])
	levels := strings.Join(timeline.Result("INSPECT LEVELS").Drawing, " ")
	require.Regexp(t, `immutable memtable.*L0: .* in 4 tables.*L1: .* in 1 table`, levels)
	require.Len(t, timeline.Result("EXPLAIN SCAN").Drawing, 7)
}

func TestEachEntryOfTheStreamGetsItsVerdict(t *testing.T) {
	timeline := runCure(t, tombstoneSkipped, soundReader[0])
	want := []string{
		"apple@130 = gold      skip: too new",
		"apple@110 = red       emit",
		"apple@90 = green      skip: shadowed",
		"banana@100 tombstone  skip: deleted",
		"banana@80 = yellow    skip: shadowed",
		"cherry@50 = dark      emit",
	}
	require.Equal(t, want, timeline.Result("S120: EXPLAIN SCAN a d").Drawing)
}

func TestAFalseConflictComesFromADroppedTombstone(t *testing.T) {
	timeline, err := falseConflict.RunExhibit(commands.Part)
	require.NoError(t, err)
	require.Contains(t, timeline.Result("T1: COMMIT").Remark, "was 2 and is 0")
}
