package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/grading"
	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/track"
)

// uploadOf returns a result with some marks, for a submission with some files.
func uploadOf(t *testing.T, files chapters.Files, marks ...grading.Mark) grading.Result {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, files.WriteTo(dir))
	return grading.Result{Submission: submission.Submission{Path: dir}, Marks: marks}
}

func forGradescope(t *testing.T, result grading.Result) (Gradescope, error) {
	t.Helper()
	var out bytes.Buffer
	var results Gradescope
	err := Batch{Results: []grading.Result{result}}.PrintGradescope(&out)
	if err != nil {
		require.Empty(t, out.String())
		return results, err
	}
	require.NoError(t, json.Unmarshal(out.Bytes(), &results))
	require.NotContains(t, out.String(), "for the teacher")
	return results, nil
}

var (
	uploadedStep     = grading.Item{ID: "3a", Points: 200, Step: &track.Step{}}
	uploadedExercise = grading.Item{ID: "3.4", Points: 150, Exercise: &exercise.Exercise{ID: "3.4"}}
	exerciseUpload   = chapters.Files{"ex3.4/engine/db.go": []byte("package engine")}
)

func TestGradescopeShowsNotesAsTextAndHidesTheTeachers(t *testing.T) {
	result := uploadOf(t, exerciseUpload, grading.Mark{Item: uploadedExercise, Score: 150})
	result.Notes = []string{"<b> is a link"}
	result.TeacherNotes = []string{"for the teacher"}

	results, err := forGradescope(t, result)
	require.NoError(t, err)
	require.Equal(t, "<b> is a link\n", results.Output)
	require.Equal(t, "text", results.OutputFormat)
	require.Equal(t, "hidden", results.StdoutVisibility)
	require.Equal(t, new(1.5), results.Tests[0].Score)
}

func TestAnEmptyUploadIsToldWhatToHandIn(t *testing.T) {
	results, err := forGradescope(t, uploadOf(t, nil,
		grading.Mark{Item: uploadedStep, NotGraded: submission.ErrNoWorkspace},
		grading.Mark{Item: uploadedExercise, NotGraded: submission.ErrNoWorkspace}))
	require.NoError(t, err)
	require.Equal(t, new(0.0), results.Score, "Gradescope needs a score here, if a test has none")
	require.Regexp(t, `(?s)submit again.*_course.*ex3\.4.*no workspace was found`, results.Output)
}

func TestAnUploadThatLacksOneKindOfWorkKeepsItsOtherMarks(t *testing.T) {
	results, err := forGradescope(t, uploadOf(t, exerciseUpload,
		grading.Mark{Item: uploadedStep, NotGraded: errors.New("it has no workspace of the build track")},
		grading.Mark{Item: uploadedExercise, Score: 150}))
	require.NoError(t, err)
	require.Equal(t, new(1.5), results.Score)
	require.Contains(t, results.Output, "3a: it has no workspace")
}

func TestAFaultOfTheMachineGivesGradescopeNoScore(t *testing.T) {
	result := uploadOf(t, exerciseUpload, grading.Mark{Item: uploadedExercise, NotGraded: errors.New("the disk is full")})
	_, err := forGradescope(t, result)
	require.ErrorIs(t, err, ErrNoResults)

	result.Path = filepath.Join(result.Path, "never downloaded")
	_, err = forGradescope(t, result)
	require.ErrorIs(t, err, ErrNoResults)
}
