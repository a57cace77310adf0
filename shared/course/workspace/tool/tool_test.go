package tool_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/tool"
)

const (
	stub = "package engine\n\nfunc Answer() int {\n\tpanic(\"step 1a: write Answer\")\n}\n"
	test = `package engine

import "testing"

func TestTheAnswerIsSix(t *testing.T) {
	if Answer() != 6 {
		t.Fatalf("got %d, want 6", Answer())
	}
}
`
)

// enterWorkspace makes a workspace with two steps, and goes to its folder engine.
func enterWorkspace(t *testing.T) {
	t.Helper()
	first := workspace.Step{
		ID:      "1a",
		Title:   "Six",
		Hints:   []string{"Count.", "Count to six."},
		Changes: chapters.Files{"engine/a.go": []byte(stub), "engine/a_test.go": []byte(test)},
		Write:   []gosource.Func{{File: "engine/a.go", Name: "Answer"}},
		Tests:   []gotest.Test{{Package: "engine", Name: "TestTheAnswerIsSix"}},
	}
	second := workspace.Step{ID: "1b", Title: "Again", Revisit: first.Write, Tests: first.Tests}
	module := chapters.Files{"go.mod": []byte("module example.com/mydb\n\ngo 1.26\n")}

	dir := t.TempDir()
	_, _, err := workspace.Create(dir, workspace.Seed{Pack: workspace.Pack{first, second}, Step: "1a", Module: module})
	require.NoError(t, err)
	t.Chdir(filepath.Join(dir, "engine"))
}

func answer(t *testing.T, code string) {
	t.Helper()
	require.NoError(t, os.WriteFile("a.go", []byte("package engine\n\nfunc Answer() int { return "+code+" }\n"), 0o644))
}

// expect runs a command line, and checks its exit status and some of what it prints.
func expect(t *testing.T, commandLine string, status int, phrases ...string) {
	t.Helper()
	var out bytes.Buffer
	got := tool.Main(strings.Fields(commandLine), &out, &out)
	require.Equal(t, status, got, "%s:\n%s", commandLine, out.String())
	for _, phrase := range phrases {
		require.Contains(t, out.String(), phrase, commandLine)
	}
}

func TestALearnerIsToldWhatToDoAtEachPoint(t *testing.T) {
	enterWorkspace(t)
	expect(t, "check", 1, "· The answer is six", "0 of this step's 1 tests pass", "engine/a.go  Answer")
	expect(t, "serve", 1, "from step 1b on")
	expect(t, "update", 1, "in a checkout", "go run ./shared/course update ")
	expect(t, "HINT", 0, "hint 1 of 2", "Count.")
	expect(t, "hint", 0, "Count to six.", "skip")

	answer(t, "six")
	expect(t, "check", 1, "does not compile", "undefined: six")

	answer(t, "5")
	expect(t, "next", 1, "The first broken promise: The answer is six.", "got 5, want 6", "go test ./engine -run TestTheAnswerIsSix")

	answer(t, "6")
	expect(t, "next", 0, "✓ The answer is six", "Step 1a is done.", "To revisit", "steps/1b.md")
	expect(t, "next", 0, "That was the last step.")
}

func TestMistakesNameTheirCause(t *testing.T) {
	t.Chdir(t.TempDir())
	expect(t, "check", 1, "not a workspace")
	expect(t, "frob", 2, "unknown command")
	expect(t, "skip", 1, "holds no answers")
	expect(t, "next 3c", 2, "an argument too many")
	expect(t, "--help", 0, "--watch")
}
