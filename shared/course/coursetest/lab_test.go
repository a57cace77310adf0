package coursetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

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
	require.Contains(t, succeed(t, 5, schedule, "run", "-", "--protocol", "Snapshot-Isolation"), "not serializable, write skew")
}

func TestExploreRefusesTooManyInterleavingsAndOffersASample(t *testing.T) {
	long := strings.Repeat("T1: GET a\nT2: GET a\n", 20) + "T1: COMMIT\nT2: COMMIT\n"
	require.Contains(t, run(5, long, "explore", "-").err, "--sample")
	require.Regexp(t, `locking +5 `, succeed(t, 5, long, "explore", "-", "--sample", "5", "--protocol", "locking"))
}

func TestAKeyThatAScanDidNotFindCountsAsZero(t *testing.T) {
	out := succeed(t, 5, "PUT a 1\nT1: SCAN\nT1: PUT b = a + 1\nT1: COMMIT\nT1: LOCKS\nT2: DELETE a\nT2: COMMIT", "explore", "-", "--protocol", "waiting")
	require.Regexp(t, `^15 interleavings\n.*\nwaiting +15 `, out)
}

func TestManySnapshotsOfAnAbsenceAreStillSerializable(t *testing.T) {
	var taken, read string
	for _, label := range "ABCDEFGHIJKL" {
		taken += string(label) + ": SNAPSHOT\n"
		read += strings.ReplaceAll("S: GET a\nS: GET b\nS: COMMIT\n", "S", string(label))
	}
	text := "PUT b 0\n" + taken + "PUT a 1\nT: PUT b 1\nT: DELETE a\nT: COMMIT\n" + read
	require.Contains(t, succeed(t, 5, text, "run", "-", "--protocol", "locking"), "Verdict: serializable")
}

func TestLabMistakesNameTheirCause(t *testing.T) {
	for _, c := range [][3]string{
		{"T1: GET a", "run - --protocol fast", "choose from"},
		{"GET a", "explore -", "has no transactions"},
		{"T1: GET a\nT1: FETCH b", "explore -", "stdin:2: T1: FETCH b: unknown command"},
		{"FILL 5\nT1: GET a", "run -", "cannot follow FILL"},
		{strings.Repeat("T1: GET a\n", 1001), "run -", "up to 1000 commands"},
		{"", "matrix G9", "choose from"},
		{"", "explore", "the script is missing"},
	} {
		require.Contains(t, run(5, c[0], strings.Fields(c[1])...).err, c[2])
	}
	require.Contains(t, run(3, "", "matrix").err, "come in part 4")
}
