package coursetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFailurePrintsACommandThatReplaysIt(t *testing.T) {
	first := run(1, "", "crashtest", "--drop", "log-sync")
	require.Equal(t, 1, first.status)

	// The report tells what the disk did, what was promised, and what is left.
	_, report, _ := strings.Cut(first.stdout, "BROKEN")
	inOrder := []string{
		`sync data/db/000001.wal \(dropped\)`,
		`Acknowledged as durable, up to commit 1: \w=1\n`,
		`Survived: \(empty\)`,
	}
	require.Regexp(t, "(?s)"+strings.Join(inOrder, ".*"), report)

	_, command, found := strings.Cut(report, "go run . ")
	require.True(t, found, "the report must give a command:\n%s", report)
	command, _, _ = strings.Cut(command, "\n")

	again := run(1, "", strings.Fields(command)...)
	require.Contains(t, again.stdout, report)
	require.Contains(t, again.stderr, "broken in 1 case")
}

func TestCrashtestMistakesNameTheirCause(t *testing.T) {
	mistakes := []struct{ flag, value, cause string }{
		{"--drop", "everything", "choose from"},
		{"--drop", "table-sync", "come in part 3"},
		{"--replay", "12", "names no case"},
		{"--replay", "cut:1:1:0:999", "no such case"},
		{"--replay", "cut:1:99999:0:0", "is no such case"},
	}
	for _, mistake := range mistakes {
		complaint := fail(t, 1, "", "crashtest", mistake.flag, mistake.value)
		require.Contains(t, complaint, mistake.cause)
	}
}
