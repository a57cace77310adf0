package anomalies

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/testkit/shelltest"
)

const part = commands.Part

func TestVolatileMemoryForgetsWhatWasRead(t *testing.T) {
	require.Equal(t, []string{"100", "not found"}, shelltest.Happens(t, part, volatileMemory).Answers("GET balance"))
}

func TestTheLogRemembersWhatWasRead(t *testing.T) {
	shelltest.Prevented(t, part, volatileMemory, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, []string{"100", "100"}, run.Answers("GET balance"))
	})
}

func TestMemoryBeforeLogShowsAValueThatVanishes(t *testing.T) {
	require.Equal(t, []string{"250", "100"}, shelltest.Happens(t, part, memoryBeforeLog).Answers("GET balance"))
}

func TestLogBeforeMemoryShowsOnlyWhatLasts(t *testing.T) {
	shelltest.Prevented(t, part, memoryBeforeLog, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, "error", run.Last("PUT balance 250"))
		require.Equal(t, []string{"100", "100"}, run.Answers("GET balance"))
	})
}

func TestNoFsyncLosesAnAcknowledgedWrite(t *testing.T) {
	run := shelltest.Happens(t, part, noFsync)
	require.Equal(t, "ok", run.Last("PUT order paid"))
	require.Equal(t, "not found", run.Last("GET order"))
}

func TestFsyncKeepsAnAcknowledgedWrite(t *testing.T) {
	shelltest.Prevented(t, part, noFsync, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, "paid", run.Last("GET order"))
	})
}

func TestTextRecordsConfuseTwoWrites(t *testing.T) {
	run := shelltest.Happens(t, part, textRecords)
	require.Equal(t, "not found", run.Last(`GET "a b"`))
	require.Equal(t, `"b c"`, run.Last("GET a"))
}

func TestLengthPrefixesKeepTwoWritesApart(t *testing.T) {
	shelltest.Prevented(t, part, textRecords, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, "c", run.Last(`GET "a b"`))
	})
}

func TestTornWriteIsReplayedAsHalfAValue(t *testing.T) {
	require.Equal(t, "24", shelltest.Happens(t, part, tornWrite).Last("GET pin"))
}

func TestTornWriteIsDropped(t *testing.T) {
	shelltest.Prevented(t, part, tornWrite, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, "1111", run.Last("GET pin"))
	})
}

func TestFlippedBitTurnsAliceIntoAljce(t *testing.T) {
	require.Equal(t, "Aljce", shelltest.Happens(t, part, flippedBit).Last("GET name"))
}

func TestFlippedBitIsReportedAsCorruption(t *testing.T) {
	shelltest.Prevented(t, part, flippedBit, func(t *testing.T, run demo.Timeline) {
		require.Regexp(t, `corrupt data: .*000001\.wal at offset 0`, run.Results("GET name")[0].Remark)
	})
}
