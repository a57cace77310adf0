package workspace

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
)

// The tests use a track of two small steps. In the first the learner writes
// Double. The second renames its parameter, and adds Triple.
const (
	stubOfDouble = `panic("step 1a: write Double")`

	givenIn1a = `package engine

func Double(n int) int {
	panic("step 1a: write Double")
}
`
	givenIn1b = `package engine

func Double(x int) int {
	panic("step 1a: write Double")
}

func Triple(x int) int {
	panic("step 1b: write Triple")
}
`
	testsOf1a = `package engine

import "testing"

func TestZeroStaysZero(t *testing.T) {
	if got := Double(0); got != 0 {
		t.Fatalf("Double(0) = %d, want 0", got)
	}
}

func TestThreeBecomesSix(t *testing.T) {
	if got := Double(3); got != 6 {
		t.Fatalf("Double(3) = %d, want 6", got)
	}
}
`
	testsOf1b = `package engine

import "testing"

func TestThreeBecomesNine(t *testing.T) {
	if got := Triple(3); got != 9 {
		t.Fatalf("Triple(3) = %d, want 9", got)
	}
}
`
	source = "engine/times.go"
)

func smallPack() Pack {
	firstTests := []gotest.Test{
		{Package: "engine", Name: "TestZeroStaysZero"},
		{Package: "engine", Name: "TestThreeBecomesSix"},
	}
	return Pack{
		{
			ID:      "1a",
			Hints:   []string{"Add.", "Add n to n."},
			Changes: chapters.Files{source: []byte(givenIn1a), "engine/double_test.go": []byte(testsOf1a)},
			Write:   []gosource.Func{{File: source, Name: "Double"}},
			Tests:   firstTests,
		},
		{
			ID:           "1b",
			Hints:        []string{"Add more.", "Add twice."},
			Changes:      chapters.Files{source: []byte(givenIn1b), "engine/triple_test.go": []byte(testsOf1b)},
			Write:        []gosource.Func{{File: source, Name: "Triple"}},
			Tests:        []gotest.Test{{Package: "engine", Name: "TestThreeBecomesNine"}},
			EarlierTests: firstTests,
		},
	}
}

// newWorkspace returns a workspace at step 1a, with a body for Double.
func newWorkspace(t *testing.T, double string) *Workspace {
	t.Helper()
	module := chapters.Files{"go.mod": []byte("module example.com/mydb\n\ngo 1.26\n")}
	w, _, err := Create(t.TempDir(), Seed{Pack: smallPack(), Step: "1a", Module: module})
	require.NoError(t, err)
	w.edit(t, source, stubOfDouble, double)
	return w
}

func (w *Workspace) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(w.path(name))
	require.NoError(t, err)
	return string(text)
}

func (w *Workspace) write(t *testing.T, name, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(w.path(name), []byte(text), 0o644))
}

func (w *Workspace) edit(t *testing.T, name, old, replacement string) {
	t.Helper()
	text := w.read(t, name)
	require.Contains(t, text, old)
	w.write(t, name, strings.ReplaceAll(text, old, replacement))
}

func (w *Workspace) check(t *testing.T) Report {
	t.Helper()
	report, err := Checker{Timeout: time.Minute}.Check(w)
	require.NoError(t, err)
	return report
}

func (w *Workspace) reopen(t *testing.T) *Workspace {
	t.Helper()
	reopened, err := Open(w.path("engine"))
	require.NoError(t, err)
	return reopened
}
