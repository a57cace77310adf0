package coursetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// onCall has two doctors, of whom each goes off call if the other is still on.
const onCall = `PUT alice 1
PUT bob 1
T1: GET bob
T1: REQUIRE bob = 1
T1: PUT alice 0
T1: COMMIT
T2: GET alice
T2: REQUIRE alice = 1
T2: PUT bob 0
T2: COMMIT
`

func TestExplorePrintsABadScheduleThatRunsAgain(t *testing.T) {
	out := succeed(t, 5, onCall, "explore", "-")
	require.Regexp(t, `snapshot-isolation +2 +0 +0 +write skew`, out)
	require.Regexp(t, `optimistic +20 +0 +18 +-`, out)

	_, schedule, _ := strings.Cut(out, "\n\n")
	again := succeed(t, 5, schedule, "run", "-", "--protocol", "Snapshot-Isolation")
	require.Contains(t, again, "not serializable, write skew")
}

func TestExploreRefusesTooManyInterleavingsAndOffersASample(t *testing.T) {
	reads := script("T1: GET a", "T2: GET a")
	long := strings.Repeat(reads, 20) + script("T1: COMMIT", "T2: COMMIT")

	complaint := fail(t, 5, long, "explore", "-")
	require.Contains(t, complaint, "--sample")

	out := succeed(t, 5, long, "explore", "-", "--sample", "5", "--protocol", "locking")
	require.Regexp(t, `locking +5 `, out)
}

func TestAKeyThatAScanDidNotFindCountsAsZero(t *testing.T) {
	text := script(
		"PUT a 1",
		"T1: SCAN",
		"T1: PUT b = a + 1",
		"T1: COMMIT",
		"T1: LOCKS",
		"T2: DELETE a",
		"T2: COMMIT",
	)
	out := succeed(t, 5, text, "explore", "-", "--protocol", "waiting")
	require.Regexp(t, `^15 interleavings\n.*\nwaiting +15 `, out)
}

func TestManySnapshotsOfAnAbsenceAreStillSerializable(t *testing.T) {
	labels := strings.Fields("A B C D E F G H I J K L")

	text := script("PUT b 0")
	for _, label := range labels {
		text += script(label + ": SNAPSHOT")
	}
	text += script("PUT a 1", "T: PUT b 1", "T: DELETE a", "T: COMMIT")
	for _, label := range labels {
		text += script(label+": GET a", label+": GET b", label+": COMMIT")
	}

	out := succeed(t, 5, text, "run", "-", "--protocol", "locking")
	require.Contains(t, out, "Verdict: serializable")
}

func TestLabMistakesNameTheirCause(t *testing.T) {
	mistakes := []struct{ stdin, commandLine, cause string }{
		{"T1: GET a", "run - --protocol fast", "choose from"},
		{"GET a", "explore -", "has no transactions"},
		{script("T1: GET a", "T1: FETCH b"), "explore -", "stdin:2: T1: FETCH b: unknown command"},
		{script("FILL 5", "T1: GET a"), "run -", "cannot follow FILL"},
		{strings.Repeat("T1: GET a\n", 1001), "run -", "up to 1000 commands"},
		{"", "matrix G9", "choose from"},
		{"", "explore", "the script is missing"},
	}
	for _, mistake := range mistakes {
		complaint := fail(t, 5, mistake.stdin, strings.Fields(mistake.commandLine)...)
		require.Contains(t, complaint, mistake.cause)
	}
}

func TestAPartWithoutTransactionsSaysWhenTheyCome(t *testing.T) {
	require.Contains(t, fail(t, 3, "", "matrix"), "come in part 4")
}
