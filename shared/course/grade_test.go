package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/grading/report"
)

// handInSolved makes a workspace in which exercise 2.8 is solved.
func handInSolved(t *testing.T, dir string) {
	t.Helper()
	succeed(t, "start", "2.8", dir)
	solution, err := loadExercises(t, "2.8")[0].Solution()
	require.NoError(t, err)
	require.NoError(t, solution.WriteTo(filepath.Join(dir, "ex2.8")))
}

func TestAClassIsGradedIntoAFolderWhateverGOOSSays(t *testing.T) {
	t.Setenv("GOOS", "plan9")
	class := t.TempDir()
	handInSolved(t, filepath.Join(class, "Núñez, José", "week 2", "mine"))
	require.NoError(t, os.Mkdir(filepath.Join(class, "=1+1"), 0o755))
	writeFile(t, filepath.Join(class, "loose.go"), "package memtable")
	marks := filepath.Join(t.TempDir(), "marks")

	status, out := runTool("grade", "--on", "2.8=2", "--on", "2.3", "--out", marks, filepath.Join(class, "*"))
	require.Equal(t, 1, status, "a script has to notice that one was not graded")
	require.Contains(t, out, "GOOS is set to plan9")
	require.Contains(t, out, "2 of 3 submissions could not be graded")

	rows := strings.Split(readFile(t, filepath.Join(marks, "gradebook.csv")), "\r\n")
	require.Equal(t, []string{`"'=1+1",,,,3`, `"Núñez, José",0,2,2,3`, `"loose.go",,,,3`, ""}, rows[1:])
	require.Contains(t, readFile(t, filepath.Join(marks, "feedback", "Núñez, José.txt")), "2 out of 3")
}

func TestGradescopeGetsItsOwnNamesForOneSubmission(t *testing.T) {
	dir := t.TempDir()
	handInSolved(t, dir)
	out := succeed(t, "grade", "--json", dir)
	require.Contains(t, out, `"max_score": 1`)

	var results report.Gradescope
	require.NoError(t, json.Unmarshal([]byte(out), &results))
	require.Empty(t, results.Output, "there is nothing to note about a workspace as start has made it")
	require.Len(t, results.Tests, 1)
	require.Equal(t, new(1.0), results.Tests[0].Score)
}

func TestForGradescopeTwoCopiesAreNotTwoStudents(t *testing.T) {
	dir := t.TempDir()
	handInSolved(t, filepath.Join(dir, "first"))
	succeed(t, "start", "2.8", filepath.Join(dir, "second"))

	submissions, _, err := listSubmissions([]string{dir}, true)
	require.NoError(t, err)
	require.Len(t, submissions, 1)
	submissions, _, err = listSubmissions([]string{dir}, false)
	require.NoError(t, err)
	require.Len(t, submissions, 2)
}

func TestASecondFolderDoesNotReplaceTheFirstInSilence(t *testing.T) {
	status, out := runTool("grade", "--tests", "a", "--tests", "b", ".")
	require.Equal(t, 2, status)
	require.Contains(t, out, "it takes one folder")
}

func TestCheckTellsAStudentWhatToDoNext(t *testing.T) {
	dir := t.TempDir()
	handInSolved(t, dir)
	succeed(t, "start", "2.4", dir)

	out := succeed(t, "check", dir)
	require.Contains(t, out, "✓ 2.8")
	require.Contains(t, out, "1 of 2 solved.")
	require.Contains(t, out, "Next is 2.4 (fails TestGetReturnsWhatWasLastWritten).")
}
