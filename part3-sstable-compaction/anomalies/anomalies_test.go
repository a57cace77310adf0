package anomalies

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/testkit/shelltest"
)

const part = commands.Part

func answers(command string, want ...string) func(*testing.T, demo.Timeline) {
	return func(t *testing.T, run demo.Timeline) { require.Equal(t, want, run.Answers(command)) }
}

func TestDeleteWithoutATombstoneUncoversTheOldValue(t *testing.T) {
	answers("GET z", "old")(t, shelltest.Happens(t, part, noTombstone))
}

func TestATombstoneHidesTheOldValue(t *testing.T) {
	shelltest.Prevented(t, part, noTombstone, answers("GET z", "not found"))
}

func TestTombstoneDroppedEarlyBringsTheKeyBack(t *testing.T) {
	answers("GET z", "not found", "old")(t, shelltest.Happens(t, part, tombstoneDroppedEarly))
}

func TestATombstoneStaysWhileAValueLiesBelow(t *testing.T) {
	shelltest.Prevented(t, part, tombstoneDroppedEarly, answers("GET z", "not found", "not found"))
}

func TestOldestFirstReadsAStaleValue(t *testing.T) {
	answers("GET price", "10")(t, shelltest.Happens(t, part, oldestFirst))
}

func TestNewestFirstReadsTheNewestValue(t *testing.T) {
	shelltest.Prevented(t, part, oldestFirst, answers("GET price", "12"))
}

func TestLogDeletedEarlyLosesDataInACrash(t *testing.T) {
	answers("GET order", "not found")(t, shelltest.Happens(t, part, logDeletedEarly))
}

func TestLogDeletedLastLosesNothing(t *testing.T) {
	shelltest.Prevented(t, part, logDeletedEarly, answers("GET order", "paid"))
}

func TestWithoutFiltersAMissCostsABlockForEachTable(t *testing.T) {
	answers("MISS 1000", "10.000", "20.000", "30.000")(t, shelltest.Happens(t, part, noFilter))
}

func TestWithFiltersAndCompactionAMissCostsNextToNothing(t *testing.T) {
	shelltest.Prevented(t, part, noFilter, func(t *testing.T, run demo.Timeline) {
		require.Len(t, run.Answers("MISS 1000"), 3)
		for _, answer := range run.Answers("MISS 1000") {
			blocks, err := strconv.ParseFloat(answer, 64)
			require.NoError(t, err)
			require.Less(t, blocks, 0.03)
		}
	})
}
