package report

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading"
	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/track"
)

var (
	step      = grading.Item{ID: "3a", Title: "Blocks", Points: 250, Step: &track.Step{}}
	extension = grading.Item{ID: "3.10", Points: 100, IsExtra: true, Exercise: &exercise.Exercise{ID: "3.10", Kind: exercise.Extend}}
)

func failed(name, output string, isPrivate bool) grading.Outcome {
	test := grading.Test{Test: gotest.Test{Package: "engine/block", Name: name}, IsPrivate: isPrivate}
	return grading.Outcome{Test: test, Failure: &gotest.Failure{Kind: gotest.Fails, Test: name, Output: output}}
}

// student returns a result with half the points for the step, and all for the extension.
func student(name string, failures ...grading.Outcome) grading.Result {
	return grading.Result{
		Submission:   submission.Submission{Name: name, Path: "class/" + name},
		TeacherNotes: []string{"It is the course's own solution."},
		Marks: []grading.Mark{
			{Item: step, Score: 125, Outcomes: append(failures, grading.Outcome{})},
			{Item: extension, Score: 100, Outcomes: []grading.Outcome{{}}},
		},
	}
}

func unlucky(name string) grading.Result {
	result := student(name)
	result.Marks[0] = grading.Mark{Item: step, NotGraded: errors.New("the disk is full")}
	return result
}

func batchOf(results ...grading.Result) Batch {
	return Batch{Assignment: grading.Assignment{step, extension}, Results: results}
}

func TestTheGradebookHasNumbersAndAnEmptyCellForWhatWasNotGraded(t *testing.T) {
	want := "\uFEFFname,step 3a,exercise 3.10,total,out of\r\n" +
		`"Núñez, ""Pepe""",1.25,1,2.25,2.5` + "\r\n" +
		`"ann;=1+1",,1,,2.5` + "\r\n"
	require.Equal(t, want, batchOf(student(`Núñez, "Pepe"`), unlucky("ann;=1+1")).Gradebook())
}

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(1)": "'@SUM(1)", "\t=1": "' =1", "\r=1": "'?=1",
		"007": "'007", "1e5": "'1e5", "1-2": "'1-2", "1234567890123456": "'1234567890123456",
		"TRUE": "'TRUE", "mar1": "'mar1", "May 5": "'May 5",
		"20261234": "20261234", "May Lee": "May Lee", "李雷": "李雷", "a\nb": "a?b",
	} {
		rows, err := csv.NewReader(strings.NewReader(batchOf(student(name)).Gradebook())).ReadAll()
		require.NoError(t, err)
		require.Equal(t, want, rows[1][0])
	}
}

func TestEachStudentGetsAFileOfTheirOwnInTheFolder(t *testing.T) {
	var results []grading.Result
	for _, name := range []string{"../up", "a:b", "A?B", "con", "Núñez, José", "=1+1"} {
		results = append(results, student(name))
	}
	want := []string{"A_B-2.txt", "Núñez, José.txt", "_._up.txt", "_1_1.txt", "_con.txt", "a_b.txt"}
	require.Equal(t, want, batchOf(results...).Files("v").Inside("feedback").Names())
}

func TestAnEarlierGradebookIsNeverOverwritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "marks")
	require.NoError(t, MakeFolder(dir))
	require.NoError(t, MakeFolder(dir))
	require.NoError(t, chapters.Files{"gradebook.csv": {}}.WriteTo(dir))
	require.ErrorContains(t, MakeFolder(dir), "is not empty")
}

func TestFeedbackShowsTheFirstFailureAndListsTheRest(t *testing.T) {
	result := student("ann", failed("TestKeysAreSorted", "b came before a", false), failed("TestSizeCounts", "", true))
	result.Marks[0].StarterPasses = 1
	result.Notes = []string{"It is from another version."}
	require.Equal(t, `ann: 2.25 out of 2.5

Notes:
  It is from another version.

Step 3a: Blocks: 1.25 out of 2.5
  1 of 3 tests pass. The starter passes 1, so points begin above that.

  The first broken promise: Keys are sorted.

      b came before a

  To run it alone: go test ./engine/block -run TestKeysAreSorted

  Also broken:
    Size counts (a private test)

3.10 Extend: : 1 out of 1, as extra credit
  1 of 1 tests pass.
`, batchOf().Feedback(result))
}

func TestAStudentSeesNeitherAPrivateTestsOutputNorTheTeachersNotes(t *testing.T) {
	batch := batchOf(student("ann", failed("TestHidden", "the secret input", true)))
	var results strings.Builder
	require.NoError(t, batch.PrintGradescope(&results))

	for _, text := range []string{batch.Feedback(batch.Results[0]), results.String()} {
		require.Contains(t, text, "Hidden (a private test)")
		require.NotContains(t, text, "secret")
		require.NotContains(t, text, "own solution")
	}
	require.Contains(t, string(batch.Files("v")["notes.txt"]), "ann: It is the course's own solution.")
}

func TestWhatWasNotGradedHasNoScoreAnywhere(t *testing.T) {
	batch := batchOf(unlucky("ann\x1b[2J"))
	var printed strings.Builder
	require.NoError(t, batch.PrintTable(&printed))
	batch.PrintNotes(&printed)
	require.Contains(t, printed.String(), "ann?[2J  -   1     not graded\n")
	require.Contains(t, printed.String(), "ann?[2J, 3a: the disk is full\n")
	require.Contains(t, batch.Feedback(batch.Results[0]), "no total yet")

	var text strings.Builder
	require.NoError(t, batchOf(unlucky("ann"), unlucky("bob")).PrintGradescope(&text))
	var results Gradescope
	require.NoError(t, json.Unmarshal([]byte(text.String()), &results))
	require.Nil(t, results.Tests[0].Score)
}
