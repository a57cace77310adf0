package demo

import (
	"io"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/shell"
)

// A constant is a store that answers every GET with itself.
type constant string

func (c constant) Get(string) (string, bool, error) { return string(c), true, nil }
func (c constant) Put(string, string) error         { return nil }

func (c constant) open(shell.Env) (*shell.Machine, error) {
	return Machine(c), nil
}

// anomalyWith has these steps. Its exhibit reads "bad", and its cure reads "good".
func anomalyWith(t *testing.T, steps string) Anomaly {
	t.Helper()
	parsed, err := Parse("toy", "# The story.\nRULE reads are good\n"+steps)
	require.NoError(t, err)
	return Anomaly{
		Script:  parsed,
		Exhibit: Trial{Title: "the bad store", Open: constant("bad").open},
		Cures:   []Trial{{Title: "the good store", Name: "careful", Open: constant("good").open}},
	}
}

func show(a Anomaly) error {
	return Show(io.Discard, 1, []Anomaly{a}, "")
}

func TestAScriptGivesTheStoryTheRuleAndEachStoresAnswer(t *testing.T) {
	a := anomalyWith(t, `
		PUT a good → ok
		GET a
			ON exhibit → bad
			ON engine  → good`)
	require.Equal(t, "The story.", a.Story)
	require.Equal(t, "reads are good", a.Rule)
	require.NoError(t, a.Validate())
	require.NoError(t, show(a))
}

func TestADemoFailsAtAnAnswerThatTheScriptDoesNotExpect(t *testing.T) {
	failures := map[string]string{
		"GET a → good":                       "toy:3: GET a: expected good, got bad",
		"GET a → bad":                        "toy:3: GET a: expected bad, got good",
		"GET a\n ON exhibit → worse":         "expected worse, got bad",
		"GET a\n ON engine → better":         "expected better, got good",
		"GET a\n ON careful → better":        "expected better, got good",
		"GET a\n ON engine → blocked → good": "expected blocked, got good",
		"FETCH a":                            "unknown command FETCH",
		"PUT a 1\n ON exhibit → ok":          "the answers are those of the exhibit",
	}
	for steps, want := range failures {
		require.ErrorContains(t, show(anomalyWith(t, steps)), want, "the steps:\n%s", steps)
	}
}

func TestAScriptThatWouldLeaveAStoreUncheckedIsNotValid(t *testing.T) {
	failures := map[string]string{
		"GET a\n ON engine → good":                    "needs an opening comment, a RULE, and an ON exhibit line",
		"GET a\n ON exhibit → bad":                    "no ON line gives the answer of the good store",
		"GET a\n ON exhibit → bad\n ON enigne → good": `no store is called "enigne"`,
	}
	for steps, want := range failures {
		require.ErrorContains(t, anomalyWith(t, steps).Validate(), want, "the steps:\n%s", steps)
	}
}

func TestAnOnLineNeedsACommandAStoreAndAnAnswer(t *testing.T) {
	for _, text := range []string{"ON engine → 1", "GET a\nON → 1", "GET a\nON engine"} {
		_, err := Parse("toy", text)
		require.ErrorContains(t, err, "ON goes below a command", "the script:\n%s", text)
	}
}

func TestATimelineWithMoreClientsThanFitThePageCanBeDrawn(t *testing.T) {
	var timeline Timeline
	for i := range 50 {
		var event shell.Event
		event.Line.Label = "T" + strconv.Itoa(i)
		timeline = append(timeline, event)
	}
	require.NotEmpty(t, timeline.Draw())
}
