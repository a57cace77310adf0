package shelltest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/demo"
)

// Happens runs the anomaly on its exhibit, checks that its rule is broken,
// and returns the timeline for a closer look.
func Happens(t *testing.T, part int, a demo.Anomaly) demo.Timeline {
	t.Helper()
	timeline := run(t, part, a, a.Exhibit)
	require.False(t, a.Holds(timeline), "the exhibit should break the rule: %s", a.Rule)
	return timeline
}

// Prevented runs the anomaly on each of its cures, checks that its rule
// holds, and hands the timeline to check.
func Prevented(t *testing.T, part int, a demo.Anomaly, check func(*testing.T, demo.Timeline)) {
	t.Helper()
	require.NotEmpty(t, a.Cures)
	for _, cure := range a.Cures {
		t.Run(cure.Title, func(t *testing.T) {
			timeline := run(t, part, a, cure)
			require.True(t, a.Holds(timeline), "the engine broke the rule: %s", a.Rule)
			check(t, timeline)
		})
	}
}

func run(t *testing.T, part int, a demo.Anomaly, trial demo.Trial) demo.Timeline {
	t.Helper()
	timeline, err := a.Run(part, trial)
	t.Log("\n" + strings.Join(timeline.Draw(), "\n"))
	require.NoError(t, err)
	return timeline
}
