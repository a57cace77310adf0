package coursetest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFailurePrintsACommandThatReplaysIt(t *testing.T) {
	first := run(1, "", "crashtest", "--drop", "log-sync")
	require.Equal(t, 1, first.status)
	_, report, _ := strings.Cut(first.out, "BROKEN")
	require.Regexp(t, `(?s)sync data/db/000001.wal \(dropped\).*Acknowledged as durable, up to commit 1: \w=1\n.*Survived: \(empty\)`, report)

	command := regexp.MustCompile(`go run \. (.*)`).FindStringSubmatch(report)[1]
	again := run(1, "", strings.Fields(command)...)
	require.Contains(t, again.out, report)
	require.Contains(t, again.err, "broken in 1 case")
}

func TestCrashtestMistakesNameTheirCause(t *testing.T) {
	for reason, args := range map[string]string{
		"choose from":     "--drop everything",
		"come in part 3":  "--drop table-sync",
		"names no case":   "--replay 12",
		"no such case":    "--replay cut:1:1:0:999",
		"is no such case": "--replay cut:1:99999:0:0",
	} {
		require.Contains(t, run(1, "", strings.Fields("crashtest "+args)...).err, reason)
	}
}
