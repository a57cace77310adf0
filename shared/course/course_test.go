package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
)

var classroom = flag.Bool("classroom", false, "also grade a class of 30, which compiles a lot")

func course(args ...string) (status int, out string) {
	var b bytes.Buffer
	return run(args, &b, &b), b.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, out := course(args...)
	require.Zero(t, status, out)
	return out
}

func exercises(t *testing.T, name string) []exercise.Exercise {
	t.Helper()
	here, err := chapters.Here()
	require.NoError(t, err)
	chosen, err := choose(here, name)
	require.NoError(t, err)
	return chosen
}

func TestEveryExerciseCanBeDerivedFromItsChapter(t *testing.T) {
	all := exercises(t, "")
	require.GreaterOrEqual(t, len(all), 40)
	for _, e := range all {
		starter, err := e.Starter()
		require.NoError(t, err)
		solved, err := e.Solution()
		require.NoError(t, err)
		differs := false
		for _, name := range e.Files {
			require.Contains(t, starter, name, e.ID)
			differs = differs || !bytes.Equal(starter[name], solved[name])
		}
		require.True(t, differs, "%s leaves nothing to do in the files that it names", e.ID)
		require.NotContains(t, string(starter["EXERCISE.md"]), e.Hints[0])
	}
}

func TestStartAndResetNeverLoseWork(t *testing.T) {
	dir := t.TempDir()
	succeed(t, "start", "1.1", dir)
	mine := filepath.Join(dir, "ex1.1", "engine", "codec", "codec.go")
	require.NoError(t, os.WriteFile(mine, []byte("my work"), 0o644))
	require.Contains(t, succeed(t, "start", "1", dir), "8 added, 1 there already")
	succeed(t, "reset", "1.1", dir)
	succeed(t, "reset", "1.1", dir)

	kept, err := os.ReadFile(filepath.Join(dir, ".attempts", "ex1.1-1", "engine", "codec", "codec.go"))
	require.NoError(t, err)
	require.Equal(t, "my work", string(kept))
	fresh, err := os.ReadFile(mine)
	require.NoError(t, err)
	require.Contains(t, string(fresh), "exercise 1.1: write AppendBytes")
}

func TestDiffShowsTheConceptAndNoImportPaths(t *testing.T) {
	out := succeed(t, "diff", "part4")
	require.Contains(t, out, "+++ part4-transactions-2pl/engine/lock/table.go")
	require.NotContains(t, out, "terrace/part3-")
	require.NotContains(t, out, "_test.go")
}

func TestMistakesNameTheirCause(t *testing.T) {
	for args, cause := range map[string]string{
		"frob": "unknown command", "diff": "the part is missing", "diff 9": "from 1 to 5", "hint 7.1": "no exercise", "hint 1": "name one exercise",
		"hint 1.1 9": "hints 1 to 2", "start 1": "the folder is missing", "start 1 ../..": "is a Go module already", "check .": "no exercises found",
		"reset 1.1 .": "use start", "quiz 1 --answers": "give --seed",
	} {
		status, out := course(strings.Fields(args)...)
		require.NotZero(t, status, args)
		require.Contains(t, out, cause, args)
	}
}

// For all 30: go test ./shared/course -classroom
func TestEachBrokenSubmissionCostsOnlyItself(t *testing.T) {
	// Each is a file that is added to a solved exercise 1.1, and the reason to expect.
	sabotages := [][2]string{
		{"", ""},
		{`import "os"; func init() { os.Exit(0) }`, "exits before"},
		{"func {", "does not compile"},
		{`func init() { panic("oops") }`, "panics"},
		{"func init() { for {} }", "times out"},
		{`func init() { for { println("x") } }`, "times out"},
		{"func init() { select {} }", "deadlock"},
	}
	class := 2
	if *classroom {
		class = 30
	}
	solved, err := exercises(t, "1.1")[0].Solution()
	require.NoError(t, err)
	args := []string{"grade", "--json", "--timeout", "2s"}
	want := []string{}
	for i := range class {
		dir := filepath.Join(t.TempDir(), fmt.Sprint("student", i))
		succeed(t, "start", "1.1", dir)
		codec := filepath.Join(dir, "ex1.1", "engine", "codec")
		sabotage := sabotages[i%len(sabotages)]
		require.NoError(t, os.Remove(filepath.Join(codec, "codec_test.go")))
		if i >= 28 {
			sabotage[1] = "not written yet" // no solution, and no tests to say so
		} else {
			require.NoError(t, os.WriteFile(filepath.Join(codec, "codec.go"), solved["engine/codec/codec.go"], 0o644))
			require.NoError(t, os.WriteFile(filepath.Join(codec, "extra.go"), []byte("package codec; "+sabotage[0]), 0o644))
		}
		args = append(args, dir)
		want = append(want, sabotage[1])
	}

	var results struct {
		Tests []struct {
			Score    int
			MaxScore int `json:"max_score"`
			Output   string
		}
	}
	require.NoError(t, json.Unmarshal([]byte(succeed(t, args...)), &results))
	require.Len(t, results.Tests, class)
	for i, test := range results.Tests {
		require.Equal(t, want[i] == "", test.Score == test.MaxScore, "student %d: %s", i, test.Output)
		require.Contains(t, test.Output, want[i], "student %d", i)
	}
}
