package anomalies

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
)

func schedule(t *testing.T, text string) isolation.Schedule {
	t.Helper()
	s, err := isolation.Read("test", strings.NewReader(text))
	require.NoError(t, err)
	return s
}

// offered returns the protocol as the lab offers it.
func offered(t *testing.T, p protocol) isolation.Protocol {
	t.Helper()
	found, err := Lab.Find(p.name)
	require.NoError(t, err)
	return found
}

func verdict(t *testing.T, p protocol, s isolation.Schedule) isolation.Verdict {
	t.Helper()
	outcome, err := Lab.Run(offered(t, p), s)
	require.NoError(t, err)
	return outcome.Verdict
}

func TestTheVerdictNamesEachAnomalyFromReadsAndWrites(t *testing.T) {
	const setUp = `
		PUT x 0
		PUT y 0`
	cases := []struct{ anomaly, reason, steps string }{
		{"dirty read (G1a)", "T2 read x as T1 had written it, and T1 never committed", `
			T1: PUT x 1
			T2: GET x
			T1: ROLLBACK
			T2: COMMIT`},
		{"dirty read (G1a)", "T2 read x as T1 had written it, and T1 never committed", `
			T1: DELETE x
			T2: GET x
			T1: ROLLBACK
			T2: COMMIT`},
		{"intermediate read (G1b)", "T2 read x as T1 had written it, and T1 then wrote it again", `
			T1: PUT x 1
			T2: GET x
			T1: PUT x 1
			T1: COMMIT
			T2: COMMIT`},
		{"dirty write (G0)", "T2 wrote y before T1 overwrote it", `
			T1: PUT x 1
			T2: PUT x 1
			T2: PUT y 1
			T1: PUT y 1
			T1: COMMIT
			T2: COMMIT`},
		{"dirty write (G0)", "in the end x is not as its last committed writer left it", `
			T1: PUT x 1
			T2: PUT x 2
			T2: COMMIT
			T1: ROLLBACK`},
		{"circular information flow (G1c)", "T2 wrote y before T1 read it", `
			T1: PUT x 1
			T2: PUT y 1
			T1: GET y
			T2: GET x
			T1: COMMIT
			T2: COMMIT`},
		{"lost update", "T2 read x before T1 overwrote it", `
			T1: GET x
			T2: GET x
			T1: PUT x 1
			T2: PUT x 1
			T1: COMMIT
			T2: COMMIT`},
		{"non-repeatable read", "T1 read x before T2 overwrote it", `
			T1: GET x
			T2: PUT x 0
			T2: COMMIT
			T1: GET x
			T1: COMMIT`},
		{"read skew", "T2 wrote y before T1 read it", `
			T1: GET x
			T2: PUT x 1
			T2: DELETE y
			T2: COMMIT
			T1: GET y
			T1: COMMIT`},
		{"write skew", "T1 read y before T2 overwrote it; T2 read x before T1 overwrote it", `
			T1: GET y
			T2: GET x
			T1: PUT x 1
			T2: PUT y 1
			T1: COMMIT
			T2: COMMIT`},
		{"partial transaction", "in the end x is as T1 wrote it, and T1 never committed", `
			T1: PUT x 1
			CRASH`},
	}
	for _, c := range cases {
		got := verdict(t, noIsolation, schedule(t, setUp+c.steps))
		require.Equal(t, c.anomaly, got.Anomaly, "the steps:%s", c.steps)
		require.Contains(t, got.String(), c.reason, "the steps:%s", c.steps)
	}
}

func TestTheSerialOrderNeedNotBeTheCommitOrder(t *testing.T) {
	got := verdict(t, noIsolation, schedule(t, `
		T1: GET x
		T2: PUT x 1
		T2: COMMIT
		T1: COMMIT`))
	require.Equal(t, "serializable, in the order T1, T2", got.String())
}

func TestTheSerialOrderNamesRetriesAndPlainWrites(t *testing.T) {
	got := verdict(t, locking, isolation.ScheduleOf(lostUpdate.Script))
	require.Equal(t, []string{"T2", "T1 (run 2)"}, got.Order)

	got = verdict(t, locking, isolation.ScheduleOf(plainWrite.Script))
	require.Equal(t, []string{"T1", "the plain PUT balance"}, got.Order)
}

// The lab ignores a script's expectations, so it is a second opinion on them.
func TestEachDemoOfPart4IsJudgedAsItsScriptSays(t *testing.T) {
	demos := []demo.Anomaly{
		partialTransfer, dirtyRead, lostUpdate, writeSkew, earlyUnlockSkew, unsafeUpgrade, plainWrite,
	}
	for _, anomaly := range demos {
		steps := isolation.ScheduleOf(anomaly.Script)
		outcome, err := Lab.Run(isolation.Protocol{Open: anomaly.Exhibit.Open}, steps)
		require.NoError(t, err)
		require.False(t, outcome.Verdict.Serializable, "%s on its exhibit is %v", anomaly.Name, outcome.Verdict)

		for _, kind := range engineKinds {
			got := verdict(t, kind, steps)
			require.True(t, got.Serializable, "%s under %s is %v", anomaly.Name, kind.name, got)
		}
	}
}

// happens reports whether a protocol lets an anomaly through.
func happens(t *testing.T, anomaly demo.Script, p isolation.Protocol) bool {
	t.Helper()
	cell, err := Lab.Cell(anomaly, p)
	require.NoError(t, err)
	if cell.Happened {
		require.False(t, cell.Verdict.Serializable, "%s under %s is %v", anomaly.Name, p.Name, cell.Verdict)
	}
	return cell.Happened
}

func TestTheMatrixReproducesTheTableOfLevels(t *testing.T) {
	letsThrough := map[string][]string{
		"Read uncommitted": {"dirty-read", "lost-update", "write-skew"},
		"Read committed":   {"lost-update", "write-skew"},
		"Repeatable read":  {"write-skew"},
		"Serializable":     {},
	}
	for _, p := range Lab.Protocols {
		if p.Level == "" {
			continue
		}
		for _, anomaly := range Lab.Classics {
			want := slices.Contains(letsThrough[p.Level], anomaly.Name)
			require.Equal(t, want, happens(t, anomaly, p), "whether %s happens under %s", anomaly.Name, p.Name)
		}
	}
}

func TestTheMatrixReproducesHermitage(t *testing.T) {
	// The engine's protocols let nothing through.
	letsThrough := map[string][]string{
		"no-isolation":       {"G0", "G1a", "G1b", "G1c", "OTV", "PMP", "P4", "G-single", "G2-item", "G2"},
		"early-unlock":       {"G0", "G1a", "G1b", "G1c", "OTV", "PMP", "P4", "G-single", "G2-item", "G2"},
		"read-uncommitted":   {"G1a", "G1b", "G1c", "OTV", "PMP", "P4", "G-single", "G2-item", "G2"},
		"read-committed":     {"PMP", "P4", "G-single", "G2-item", "G2"},
		"snapshot-isolation": {"G2-item", "G2"},
		"key-locks":          {"PMP", "G2"},
		"point-validation":   {"G2"},
	}
	for _, p := range Lab.Protocols {
		for _, anomaly := range Lab.Hermitage() {
			want := slices.Contains(letsThrough[p.Name], anomaly.Name)
			require.Equal(t, want, happens(t, anomaly, p), "whether %s happens under %s", anomaly.Name, p.Name)
		}
	}
}
