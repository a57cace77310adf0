package isolation

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// toyLab has commands that cannot be run. Split needs only their effects, and
// goes by those whatever a command is called.
var toyLab = Lab{Part: 4, Protocols: []Protocol{{Open: openToy}}}

func openToy(shell.Env) (*shell.Machine, error) {
	return demo.MachineOf(
		shell.Command{Syntax: "GET key", Effect: shell.ReadsKey},
		shell.Command{Syntax: "PUT key value", Effect: shell.WritesKey},
		shell.Command{Syntax: "COMMIT", Effect: shell.Commits},
		shell.Command{Syntax: "ERASE key", Effect: shell.DeletesKey},
		shell.Command{Syntax: "ABORT", Effect: shell.RollsBack},
	), nil
}

func split(t *testing.T, text string) Program {
	t.Helper()
	schedule, err := Read("test", strings.NewReader(text))
	require.NoError(t, err)
	program, err := toyLab.Split(schedule)
	require.NoError(t, err)
	return program
}

func TestEveryInterleavingComesOnce(t *testing.T) {
	program := split(t, `
		PUT a 0
		A: GET a
		B: GET a → 5
		A: REQUIRE a = 0
		PUT a 1
		A: COMMIT
		B: PUT a 2
		B: RETRY
		GET a`)

	seen := map[string]bool{}
	for _, order := range program.All() {
		seen[program.Schedule(order).String()] = true
	}

	// A and B have two turns each, and the plain PUT has one: 5! / (2! 2! 1!).
	require.Len(t, program.All(), 30)
	require.Len(t, seen, 30)
	require.EqualValues(t, 30, program.Count().Int64())
	require.Contains(t, seen, `PUT a 0
PUT a 1
B: GET a
A: GET a
A: REQUIRE a = 0
B: PUT a 2
A: COMMIT
GET a
`)
}

func TestSplitGoesByWhatACommandDoesAndNotByItsName(t *testing.T) {
	program := split(t, `
		A: GET a
		A: ABORT
		B: ERASE a
		ERASE b
		GET a`)

	require.Equal(t, []string{"B"}, program.Unfinished, "ABORT ends a transaction, and ERASE begins one")
	require.Len(t, program.Clients, 3, "a plain write at the end is a client")
	require.Len(t, program.After, 1, "a plain read at the end only looks at the result")
}

func TestASampleRepeatsWithItsSeed(t *testing.T) {
	program := split(t, strings.Repeat("A: GET a\nB: GET b\n", 10))
	require.Equal(t, program.Sample(5, 1), program.Sample(5, 1))
	require.NotEqual(t, program.Sample(5, 1), program.Sample(5, 2))
}

func TestAPrintedScheduleKeepsLongValues(t *testing.T) {
	text := `PUT "a b" ` + strings.Repeat("v", 100) + "\n"
	require.Equal(t, text, split(t, text).Schedule(nil).String())
}
