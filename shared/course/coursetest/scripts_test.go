package coursetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const listing = `PUT balance 50
T1: BEGIN
T1: GET balance → 50     (acquires read lock)
T1: PUT balance 70
T2: GET balance → conflict     // a label's first command begins its transaction
T1: COMMIT
GET nobody → not found
`

func TestAListingRunsHoweverItWasPasted(t *testing.T) {
	const byteOrderMark = "\uFEFF"
	moreSpace := strings.NewReplacer(" ", " \t", "\n", " \n\n  ")
	pasted := map[string]string{
		"with Windows line ends":      strings.ReplaceAll(listing, "\n", "\r\n"),
		"in lower case":               strings.ToLower(listing),
		"with a byte order mark":      byteOrderMark + listing,
		"with stray white space":      moreSpace.Replace(listing),
		"with plain arrows":           strings.ReplaceAll(listing, "→", "->"),
		"without the last line's end": strings.TrimSpace(listing),
	}

	for part := 4; part <= lastPart; part++ {
		want := succeed(t, part, listing, "--sim")
		for how, text := range pasted {
			got := succeed(t, part, text, "--dir", t.TempDir())
			require.Equal(t, want, got, "part %d, pasted %s", part, how)
		}
	}
}

func TestAScriptStopsAtItsFirstProblemAndSaysWhere(t *testing.T) {
	tooLongKey := strings.Repeat("k", 64<<10+1)
	problems := []struct {
		part   int
		text   string
		reason string
	}{
		{1, script("PUT a 1", "", "GET a → 2"), "stdin:3: GET a: expected 2, got 1"},
		{1, `PUT a "1`, "stdin:1: a quote opens and never closes"},
		{1, "PUT colour #fff", "put it in double quotes"},
		{1, "PUT " + tooLongKey + " v", "the limit is 65536"},
		{1, "flush", "FLUSH comes in part 3"},
		{3, "GET a FOR UPDATE", "comes in part 4"},
		{3, "T1: PUT a 1", "comes in part 4"},
		{3, "EXPLAIN SCAN", "comes in part 5"},
		{4, "T1: BEGIN OPTIMISTIC", "comes in part 5"},
		{4, script("T1: PUT a 1", "T2: GET a", "T2: PUT b 1"), "stdin:2: T2: GET a: unexpected conflict"},
		{4, "GET a → blocked", "expected blocked, got not found"},
		{
			part:   4,
			text:   script("T1: PUT a 1", "T2: BEGIN WAITING", "T2: GET a → blocked → 2", "T1: COMMIT"),
			reason: "stdin:3: T2: GET a: expected 2, got 1",
		},
		{5, "SCAN a b c", "c is a word too many"},
	}

	for _, problem := range problems {
		got := run(problem.part, problem.text, "--sim")
		require.Equal(t, 1, got.status, problem.reason)
		require.Contains(t, got.stderr, problem.reason)
		require.Less(t, len(got.stderr), 400, "a message must stay short, however long the line is")
	}
}

func TestAStoppedScriptLeavesNoWaitingWriteBehind(t *testing.T) {
	dir := t.TempDir()
	text := script(
		"PUT a 1",
		"T1: PUT a 2",
		"PUT a 3", // This waits for T1's lock.
		"OOPS",
	)
	got := run(5, text, "--dir", dir)
	require.Equal(t, 1, got.status)

	succeed(t, 5, "GET a → 1", "--dir", dir)
}
