package exercise

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// A toyExercise is an exercise in a very small course, and a workspace that has it.
type toyExercise struct {
	Exercise
	workspace string
}

const (
	toyEngine = "package engine\n\nimport _ \"" + chapters.Module + "/shared/vfs\"\n\n" +
		"func Given() int {\n\treturn 1\n}\n\nfunc Mine() int {\n\treturn 0\n}\n"
	toyTests = "package engine\n\nimport \"testing\"\n\nfunc TestOld(t *testing.T) { t.Log(1) }\n"
)

// startAndChange starts the exercise, edits Mine as a student would, and then changes the course.
func startAndChange(t *testing.T) toyExercise {
	t.Helper()
	root := t.TempDir()
	require.NoError(t, chapters.Files{
		"go.mod":                      []byte("module " + chapters.Module + "\n\ngo 1.26\n"),
		"go.sum":                      {},
		"LICENSE":                     []byte("Free.\n"),
		"shared/vfs/old.go":           []byte("package vfs\n\nconst A = 1\n"),
		"part1-wal/engine/db.go":      []byte(toyEngine),
		"part1-wal/engine/db_test.go": []byte(toyTests),
	}.WriteTo(root))
	course, err := chapters.Load(root)
	require.NoError(t, err)
	e := toyExercise{Exercise: Exercise{Chapter: course[0], ID: "1.1", Kind: Extend}, workspace: t.TempDir()}
	_, err = Start(e.workspace, []Exercise{e.Exercise})
	require.NoError(t, err)

	require.NoError(t, chapters.Files{
		"ex1.1/engine/db.go":      []byte(strings.Replace(toyEngine, "return 0", "return 1234", 1)),
		"ex1.1/engine/db_test.go": []byte(toyTests + "\nfunc TestOfMyOwn(t *testing.T) {}\n"),
	}.WriteTo(e.workspace))

	require.NoError(t, os.Rename(filepath.Join(root, "shared/vfs/old.go"), filepath.Join(root, "shared/vfs/new.go")))
	require.NoError(t, chapters.Files{
		"engine/db.go":      []byte(strings.Replace(toyEngine, "return 1", "return 2", 1) + "\nfunc Helper() {}\n"),
		"engine/db_test.go": []byte(strings.Replace(toyTests, "Log(1)", "Log(2)", 1) + "\nfunc TestNew(t *testing.T) {}\n"),
	}.WriteTo(e.Chapter.Dir))
	return e
}

func (e toyExercise) files(t *testing.T) chapters.Files {
	t.Helper()
	files, err := chapters.ReadFiles(e.workspace, ".")
	require.NoError(t, err)
	return files
}

// update checks what every update promises. It returns its report, and the engine.
func (e toyExercise) update(t *testing.T) (UpdatedFolder, string) {
	t.Helper()
	updated, err := Update(e.workspace, []Exercise{e.Exercise})
	require.NoError(t, err)
	require.FileExists(t, filepath.Join(e.workspace, updated.Kept, "ex1.1", "engine", "db.go"))
	report := updated.Folders[0]
	require.Equal(t, []gosource.Func{{File: "engine/db_test.go", Name: "TestNew"}}, report.News.NewTests)
	require.Equal(t, []gosource.Func{{File: "engine/db_test.go", Name: "TestOld"}}, report.News.ChangedTests)

	files := e.files(t)
	require.Equal(t, []string{"new.go"}, files.Inside("shared/vfs").Names())
	engine := string(files["ex1.1/engine/db.go"])
	require.Contains(t, engine, "return 1234")
	require.Contains(t, engine, "func Helper")
	for _, piece := range []string{"Log(2)", "TestNew", "TestOfMyOwn"} {
		require.Contains(t, string(files["ex1.1/engine/db_test.go"]), piece)
	}

	again, err := Update(e.workspace, []Exercise{e.Exercise})
	require.NoError(t, err)
	require.False(t, again.Changed)
	return report, engine
}

func TestAnUpdateMergesTheNewStarterWithTheStudentsWork(t *testing.T) {
	t.Parallel()
	report, engine := startAndChange(t).update(t)
	require.Contains(t, engine, "return 2\n")
	require.Empty(t, report.Notes)
}

func TestWithoutARecordAnUpdateKeepsTheEngineAndNamesWhatDiffers(t *testing.T) {
	t.Parallel()
	e := startAndChange(t)
	require.NoError(t, os.RemoveAll(filepath.Join(e.workspace, "ex1.1", "_course")))

	report, engine := e.update(t)
	require.Contains(t, engine, "return 1\n")
	require.Contains(t, strings.Join(report.Notes, "\n"), "engine/db.go: Given\n  engine/db.go: Mine\n")
}

func TestStartAddsNothingToAWorkspaceOfAnotherVersion(t *testing.T) {
	t.Parallel()
	e := startAndChange(t)
	before := e.files(t)
	other := e.Exercise
	other.ID = "1.2"

	_, err := Start(e.workspace, []Exercise{other})
	require.ErrorIs(t, err, ErrOtherVersion)
	require.Equal(t, before, e.files(t))
}

func TestTheWorkflowFindsWhatItLooksForInAHandout(t *testing.T) {
	e := Exercise{ID: "1.1", Kind: Extend, Title: "More", Tests: []Tests{{Package: "engine"}}}
	for _, pattern := range []string{"^To test, in this folder:", "^go test ", "^# [^ ]* Extend: "} {
		require.Contains(t, string(workspaceWorkflow), pattern)
		require.Regexp(t, "(?m)"+pattern, e.handout())
	}
}
