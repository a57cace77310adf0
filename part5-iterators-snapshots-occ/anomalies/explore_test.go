package anomalies

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
)

func exploreAll(t *testing.T, p protocol, s isolation.Schedule) isolation.Exploration {
	t.Helper()
	program, err := Lab.Split(s)
	require.NoError(t, err)
	found, err := Lab.Explore(offered(t, p), program, program.All(), nil)
	require.NoError(t, err)
	return found
}

func TestExploreFindsEachAnomalyOnlyWhereItCanHappen(t *testing.T) {
	const none = ""
	cases := []struct {
		script demo.Script
		under  []protocol
		finds  string
	}{
		{onCall.Script, []protocol{snapshotIsolation}, "write skew"},
		{onCall.Script, []protocol{pointValidation, keyLocksOnly}, none},
		{onCall.Script, engineKinds, none},
		{phantom.Script, []protocol{pointValidation, keyLocksOnly}, "phantom"},
		{phantom.Script, engineKinds, none},
	}
	for _, c := range cases {
		for _, p := range c.under {
			found := exploreAll(t, p, isolation.ScheduleOf(c.script))
			require.Equal(t, 20, found.Runs)
			require.Equal(t, c.finds, found.Verdict.Anomaly, "%s under %s", c.script.Name, p.name)
		}
	}
}

func TestAPhantomSlipsPastKeyLocksToo(t *testing.T) {
	require.True(t, happens(t, phantom.Script, offered(t, keyLocksOnly)))
}

func TestTheShortestBadScheduleLeavesOutBystanders(t *testing.T) {
	found := exploreAll(t, readCommitted, schedule(t, `
		T1: GET a
		T1: PUT a 1
		T1: COMMIT
		T2: GET b
		T2: COMMIT
		T3: PUT a 3
		T3: COMMIT`))

	want := schedule(t, `
		T1: GET a
		T3: PUT a 3
		T3: COMMIT
		T1: PUT a 1
		T1: COMMIT`)
	require.Equal(t, want.String(), found.Shortest.String())
}

func TestAnAbsenceSeenThroughASnapshotIsNotBlamedOnALaterDelete(t *testing.T) {
	got := verdict(t, optimistic, schedule(t, `
		T1: GET y
		T2: PUT x 1
		T2: PUT y 1
		T2: COMMIT
		T3: DELETE x
		T3: COMMIT
		T1: GET x
		T1: COMMIT`))
	require.Equal(t, "serializable, in the order T1, T2, T3", got.String())
}
