package anomalies

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/testkit/shelltest"
)

const part = commands.Part

func TestReaderBehindWriterWaitsOutTheSync(t *testing.T) {
	require.True(t, shelltest.Happens(t, part, readerBehindWriter).Blocked("READER: GET a"))
}

func TestReaderPassesAStalledWriter(t *testing.T) {
	shelltest.Prevented(t, part, readerBehindWriter, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, "1", run.Last("READER: GET a"))
		require.Equal(t, "ok", run.Last("WRITER: PUT b 2"))
	})
}

func TestUpdateInPlaceMixesOldAndNew(t *testing.T) {
	require.Equal(t, []string{"a=old", "b=new"}, shelltest.Happens(t, part, updateInPlace).Answers("READER: NEXT"))
}

func TestASequenceNumberPicksOneMoment(t *testing.T) {
	shelltest.Prevented(t, part, updateInPlace, func(t *testing.T, run demo.Timeline) {
		require.Equal(t, []string{"a=old", "b=old"}, run.Answers("READER: NEXT"))
	})
}
