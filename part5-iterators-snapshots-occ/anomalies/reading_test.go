package anomalies

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/testkit/shelltest"
)

func TestSevenPlacesGiveSevenRows(t *testing.T) {
	ends("EXPLAIN SCAN", "k=memtable k=immutable k=L0-4 k=L0-3 k=L0-2 k=L0-1 k=L1")(t, shelltest.Happens(t, part, sevenPlaces))
}

func TestSevenPlacesGiveOneRow(t *testing.T) {
	shelltest.Prevented(t, part, sevenPlaces, func(t *testing.T, run demo.Timeline) {
		require.Regexp(t, `immutable memtable.*L0: .* in 4 tables.*L1: .* in 1 table`, strings.Join(run.Results("INSPECT LEVELS")[0].Drawing, " "))
		require.Len(t, run.Results("EXPLAIN SCAN")[0].Drawing, 7)
	})
}

func TestTombstoneSkippedBringsBananaBack(t *testing.T) {
	ends("S120: EXPLAIN SCAN a d", "apple=red banana=yellow cherry=dark")(t, shelltest.Happens(t, part, tombstoneSkipped))
}

func TestEachEntryOfTheStreamGetsItsVerdict(t *testing.T) {
	shelltest.Prevented(t, part, tombstoneSkipped, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, []string{
			"apple@130 = gold      skip: too new",
			"apple@110 = red       emit",
			"apple@90 = green      skip: shadowed",
			"banana@100 tombstone  skip: deleted",
			"banana@80 = yellow    skip: shadowed",
			"cherry@50 = dark      emit",
		}, run.Results("S120: EXPLAIN SCAN a d")[0].Drawing)
	})
}

func comparisons(t *testing.T, run demo.Timeline, k int) float64 {
	t.Helper()
	n, err := strconv.ParseFloat(run.Last("MERGE "+strconv.Itoa(k)), 64)
	require.NoError(t, err)
	return n
}

func TestALinearMergeCostsKComparisonsAStep(t *testing.T) {
	run := shelltest.Happens(t, part, mergeCost)
	for _, k := range []int{4, 16, 64, 256} {
		require.InEpsilon(t, k-1, comparisons(t, run, k), 0.02)
	}
}

func TestAHeapMergeCostsLogKComparisonsAStep(t *testing.T) {
	shelltest.Prevented(t, part, mergeCost, func(t *testing.T, run demo.Timeline) {
		for k, log := range map[int]float64{4: 2, 16: 4, 64: 6, 256: 8} {
			require.LessOrEqual(t, comparisons(t, run, k), 2*log)
		}
	})
}

func TestAMovingIteratorMixesTwoMoments(t *testing.T) {
	require.Equal(t, []string{"a=old", "c=new", "empty"}, shelltest.Happens(t, part, movingIterator).Answers("READER: NEXT"))
}

func TestAnOpenIteratorDoesNotMove(t *testing.T) {
	shelltest.Prevented(t, part, movingIterator, ends("WRITER: COMMIT", "ok", "WRITER: COMPACT", "ok", "READER: NEXT", "c=old"))
}

func TestAForgottenSnapshotLosesItsVersion(t *testing.T) {
	ends("S1: GET a", "not found")(t, shelltest.Happens(t, part, snapshotForgotten))
}

func TestARegisteredSnapshotKeepsItsVersion(t *testing.T) {
	shelltest.Prevented(t, part, snapshotForgotten, ends("S1: GET a", "1", "GET a", "not found"))
}

// growth is the size of the tables at the end, against that at the start.
func growth(want float64) func(*testing.T, demo.Timeline) {
	return func(t *testing.T, run demo.Timeline) {
		before, err := strconv.Atoi(run.Answers("DISK")[0])
		require.NoError(t, err)
		require.InEpsilon(t, want, float64(run.Int("DISK"))/float64(before), 0.05)
	}
}

func TestALongLivedSnapshotDoublesTheSpace(t *testing.T) {
	growth(2)(t, shelltest.Happens(t, part, longLivedSnapshot))
}

func TestReleaseGivesTheSpaceBack(t *testing.T) {
	shelltest.Prevented(t, part, longLivedSnapshot, growth(1))
}

func TestALeakedIteratorDoublesTheSpace(t *testing.T) {
	growth(2)(t, shelltest.Happens(t, part, leakedIterator))
}

func TestCloseGivesTheSpaceBack(t *testing.T) {
	shelltest.Prevented(t, part, leakedIterator, growth(1))
}
