package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
)

// runTool runs a command line, and returns its exit status and all that it printed.
func runTool(argv ...string) (int, string) {
	var out bytes.Buffer
	status := run(argv, &out, &out)
	return status, out.String()
}

// succeed runs a command line that must succeed, and returns what it printed.
func succeed(t *testing.T, argv ...string) string {
	t.Helper()
	status, out := runTool(argv...)
	require.Zero(t, status, out)
	return out
}

func loadExercises(t *testing.T, name string) []exercise.Exercise {
	t.Helper()
	course, err := chapters.Here()
	require.NoError(t, err)
	chosen, err := chooseExercises(course, name)
	require.NoError(t, err)
	return chosen
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

func TestStartAndResetNeverLoseWork(t *testing.T) {
	dir := t.TempDir()
	rewrite := filepath.Join("engine", "rewrite.go")
	mine := filepath.Join(dir, "ex1.9", rewrite)
	succeed(t, "start", "1.9", dir)
	writeFile(t, mine, "my work")

	others := len(loadExercises(t, "1")) - 1
	require.Contains(t, succeed(t, "start", "1", dir), fmt.Sprintf("%d added, 1 there already", others))
	succeed(t, "reset", "1.9", dir)
	succeed(t, "reset", "1.9", dir)

	firstAttempt := filepath.Join(dir, ".attempts", "ex1.9-1", rewrite)
	require.Equal(t, "my work", readFile(t, firstAttempt))
	require.Contains(t, readFile(t, mine), "exercise 1.9: write DB.RewriteLog")
}

func TestDiffShowsTheConceptAndNoImportPaths(t *testing.T) {
	out := succeed(t, "diff", "part4")
	require.Contains(t, out, "+++ part4-transactions-2pl/engine/lock/table.go")
	require.NotContains(t, out, "terrace/part3-")
	require.NotContains(t, out, "_test.go")
}

func TestMistakesNameTheirCause(t *testing.T) {
	mistakes := []struct{ commandLine, cause string }{
		{"frob", "unknown command"},
		{"diff", "the part or the step is missing"},
		{"diff 9", "from 1 to 5"},
		{"hint 7.1", "no exercise"},
		{"hint 1", "name one exercise"},
		{"start 1.999 .", `there is no exercise or part "1.999"`},
		{"start 1.999 .", "go run ./shared/course build DIR"},
		{"hint 1.3 9", "hints 1 to 2"},
		{"start 1", "the folder is missing"},
		{"start 1 ../..", "is a Go module already"},
		{"check .", "no exercises found"},
		{"reset 1.3 .", "use start"},
		{"quiz 1 --answers", "give --seed"},
	}
	for _, mistake := range mistakes {
		status, out := runTool(strings.Fields(mistake.commandLine)...)
		require.NotZero(t, status, mistake.commandLine)
		require.Contains(t, out, mistake.cause, mistake.commandLine)
	}
}
