package isolation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func program(t *testing.T, text string) Program {
	t.Helper()
	s, err := Read("test", strings.NewReader(strings.ReplaceAll(text, ";", "\n")))
	require.NoError(t, err)
	return Split(s)
}

func TestEveryInterleavingComesOnce(t *testing.T) {
	p := program(t, "PUT a 0; A: GET a; B: GET a → 5; A: REQUIRE a = 0; PUT a 1; A: COMMIT; B: PUT a 2; B: RETRY; GET a")
	seen := map[string]bool{}
	for order := range p.All() {
		seen[p.Schedule(order).String()] = true
	}
	require.Len(t, seen, 30, "5! / (2! 2! 1!)")
	require.EqualValues(t, 30, p.Count().Int64())
	require.True(t, seen["PUT a 0\nPUT a 1\nB: GET a\nA: GET a\nA: REQUIRE a = 0\nB: PUT a 2\nA: COMMIT\nGET a\n"])
	require.Equal(t, []string{"B"}, p.Unfinished())
}

func TestASampleRepeatsWithItsSeed(t *testing.T) {
	p := program(t, strings.Repeat("A: GET a; B: GET b;", 10))
	draw := func(seed uint64) string { return fmt.Sprint(slices.Collect(p.Sample(5, seed))) }
	require.Equal(t, draw(1), draw(1))
	require.NotEqual(t, draw(1), draw(2))
}

func TestAPrintedScheduleKeepsLongValues(t *testing.T) {
	text := `PUT "a b" ` + strings.Repeat("v", 100) + "\n"
	require.Equal(t, text, program(t, text).Schedule(nil).String())
}
