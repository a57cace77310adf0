package anomalies

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/shared/lab/demo"
)

// A script checks answers. These tests check the explanations that go with them.

// runCure runs an anomaly's script on one store that prevents it.
func runCure(t *testing.T, anomaly demo.Anomaly, cure demo.Trial) demo.Timeline {
	t.Helper()
	timeline, err := anomaly.RunCure(commands.Part, cure)
	require.NoError(t, err)
	return timeline
}

func TestADeadlockAbortsExactlyOneAndNamesTheCycle(t *testing.T) {
	timeline := runCure(t, deadlock, waiting.trial())
	require.Equal(t, 1, timeline.Aborts())
	require.Contains(t, timeline.Result("T2: PUT A 2").Remark, "T2 waits for T1, which waits for T2")
}
