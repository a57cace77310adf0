package anomalies

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
)

// schedule reads a script whose lines may also end with a semicolon.
func schedule(t *testing.T, text string) isolation.Schedule {
	t.Helper()
	s, err := isolation.Read("test", strings.NewReader(strings.ReplaceAll(text, "; T", "\nT")))
	require.NoError(t, err)
	return s
}

func offered(t *testing.T, p protocol) isolation.Protocol {
	t.Helper()
	found, err := Lab.Find(p.name)
	require.NoError(t, err)
	return found
}

func verdict(t *testing.T, p protocol, text string) string {
	t.Helper()
	o, err := Lab.Run(offered(t, p), schedule(t, text))
	require.NoError(t, err)
	return o.Verdict.String()
}

func TestTheVerdictNamesEachAnomalyFromReadsAndWrites(t *testing.T) {
	for text, want := range map[string]string{
		"T1: PUT x 1; T2: GET x; T1: ROLLBACK; T2: COMMIT":                           "dirty read (G1a): T2 read x as T1 had written it, and T1 never committed",
		"T1: DELETE x; T2: GET x; T1: ROLLBACK; T2: COMMIT":                          "dirty read (G1a)",
		"T1: PUT x 1; T2: GET x; T1: PUT x 1; T1: COMMIT; T2: COMMIT":                "intermediate read (G1b)",
		"T1: PUT x 1; T2: PUT x 1; T2: PUT y 1; T1: PUT y 1; T1: COMMIT; T2: COMMIT": "dirty write (G0)",
		"T1: PUT x 1; T2: PUT x 2; T2: COMMIT; T1: ROLLBACK":                         "dirty write (G0): in the end x is not",
		"T1: PUT x 1; T2: PUT y 1; T1: GET y; T2: GET x; T1: COMMIT; T2: COMMIT":     "circular information flow (G1c)",
		"T1: GET x; T2: GET x; T1: PUT x 1; T2: PUT x 1; T1: COMMIT; T2: COMMIT":     "lost update",
		"T1: GET x; T2: PUT x 0; T2: COMMIT; T1: GET x; T1: COMMIT":                  "non-repeatable read",
		"T1: GET x; T2: PUT x 1; T2: DELETE y; T2: COMMIT; T1: GET y; T1: COMMIT":    "read skew",
		"T1: GET y; T2: GET x; T1: PUT x 1; T2: PUT y 1; T1: COMMIT; T2: COMMIT":     "write skew: T1 read y before T2 overwrote it; T2 read x before T1 overwrote it",
		"T1: PUT x 1\nCRASH": "partial transaction",
	} {
		require.Contains(t, verdict(t, noIsolation, "PUT x 0\nPUT y 0; "+text), "not serializable, "+want, text)
	}
}

func TestTheSerialOrderNeedNotBeTheCommitOrder(t *testing.T) {
	require.Equal(t, "serializable, in the order T1, T2", verdict(t, noIsolation, "T1: GET x; T2: PUT x 1; T2: COMMIT; T1: COMMIT"))
	require.Equal(t, "serializable, in the order T2, T1 (run 2)", verdict(t, locking, lostUpdate.Script))
	require.Equal(t, "serializable, in the order T1, the plain PUT balance", verdict(t, locking, plainWrite.Script))
}

func TestEachDemoOfPart4IsJudgedAsItsRuleSays(t *testing.T) {
	for _, a := range []demo.Anomaly{partialTransfer, dirtyRead, lostUpdate, writeSkew, earlyUnlockSkew, unsafeUpgrade, plainWrite} {
		o, err := Lab.Run(isolation.Protocol{Open: a.Exhibit.Open}, schedule(t, a.Script))
		require.NoError(t, err)
		require.False(t, o.Verdict.Serializable, a.Name)
		for _, p := range engineKinds {
			require.Regexp(t, "^serializable", verdict(t, p, a.Script), "%s under %s", a.Name, p.name)
		}
	}
}

// letThrough lists the anomalies that happen under a protocol.
func letThrough(t *testing.T, p isolation.Protocol, anomalies []demo.Anomaly) (names []string) {
	t.Helper()
	for _, a := range anomalies {
		cell, err := Lab.Cell(a, p)
		require.NoError(t, err)
		if cell.Happened {
			names = append(names, a.Name)
			require.False(t, cell.Verdict.Serializable, "%s under %s", a.Name, p.Name)
		}
	}
	return names
}

func TestTheMatrixReproducesTheTableOfLevels(t *testing.T) {
	want := map[string]string{
		"Read uncommitted": "dirty-read lost-update write-skew",
		"Read committed":   "lost-update write-skew",
		"Repeatable read":  "write-skew",
		"Serializable":     "",
	}
	for _, level := range Lab.Levels() {
		require.Equal(t, want[level.Name], strings.Join(letThrough(t, level.Protocol, Lab.Classics), " "), level.Name)
	}
}

func TestTheMatrixReproducesHermitage(t *testing.T) {
	want := map[string]string{
		"no-isolation":       "G0 G1a G1b G1c OTV PMP P4 G-single G2-item G2",
		"early-unlock":       "G0 G1a G1b G1c OTV PMP P4 G-single G2-item G2",
		"read-uncommitted":   "G1a G1b G1c OTV PMP P4 G-single G2-item G2",
		"read-committed":     "PMP P4 G-single G2-item G2",
		"snapshot-isolation": "G2-item G2",
		"key-locks":          "PMP G2",
		"point-validation":   "G2",
	}
	for _, p := range Lab.Protocols {
		for _, a := range Lab.Hermitage() {
			happens := len(letThrough(t, p, []demo.Anomaly{a})) == 1
			require.Equal(t, strings.Contains(" "+want[p.Name]+" ", " "+a.Name+" "), happens, "%s under %s", a.Name, p.Name)
		}
	}
}
