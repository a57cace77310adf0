package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/track"
)

var trackOfThisCheckout = sync.OnceValues(func() (track.Track, error) {
	course, err := chapters.Here()
	if err != nil {
		return nil, err
	}
	return track.Load(course)
})

func loadTrack(t *testing.T) track.Track {
	t.Helper()
	steps, err := trackOfThisCheckout()
	require.NoError(t, err)
	return steps
}

// This includes that each chapter's last step leaves that chapter, byte for byte.
func TestEveryPlanAndBriefIsInOrder(t *testing.T) {
	require.NoError(t, loadTrack(t).Fault())
}

func TestTheLearnerWritesMostOfTheEngineAndNoStepIsTooLong(t *testing.T) {
	steps := loadTrack(t)
	for _, step := range steps {
		require.Positive(t, step.Lines(), step.ID)
		require.LessOrEqual(t, step.Lines(), 400, step.ID)
	}

	learners, all := steps[len(steps)-1].After.Share()
	t.Logf("The learner writes %d of the %d lines in the engine's function bodies.", learners, all)
	require.GreaterOrEqual(t, float64(learners)/float64(all), 0.6)
}

func TestAWorkspaceHoldsNoAnswer(t *testing.T) {
	steps := loadTrack(t)
	seed, err := steps.Seed(steps[0])
	require.NoError(t, err)

	var carried strings.Builder
	for _, step := range seed.Pack {
		for text := range maps.Values(step.Changes) {
			carried.Write(text)
		}
	}
	for text := range maps.Values(seed.Module) {
		carried.Write(text)
	}

	for _, step := range steps {
		ours := step.After.Source.Index()
		for _, f := range append(step.Write, step.Revisit...) {
			// A body of a few lines may be found anywhere by chance.
			d := ours[f.Key()]
			isFound := d.BodyLines() > 3 && strings.Contains(carried.String(), d.Body)
			require.False(t, isFound, "a new workspace has our %s of step %s", f.Name, step.ID)
		}
	}
}

func TestBuildStartsAtAStepWithOurCodeForTheEarlierOnes(t *testing.T) {
	dir := t.TempDir()
	require.Contains(t, succeed(t, "build", dir, "1B"), "Step 1b")

	files, err := chapters.ReadFiles(dir, "engine", "steps")
	require.NoError(t, err)
	module, err := gosource.ParseModule(files)
	require.NoError(t, err)
	decls := module.Index()
	for _, f := range loadTrack(t)[0].Write {
		require.False(t, decls[f.Key()].IsStub(), f.Name)
	}
	for _, f := range loadTrack(t)[1].Write {
		require.True(t, decls[f.Key()].IsStub(), f.Name)
	}
	require.Contains(t, files, "steps/1a.md")
	require.NotContains(t, files, "steps/1c.md")
	require.NotContains(t, string(files["steps/1b.md"]), loadTrack(t)[1].Brief.Hints[0])
}

func TestBuildLeavesAFolderThatIsInUseAlone(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "main.go"), "my work")

	status, out := runTool("build", dir)
	require.NotZero(t, status)
	require.Contains(t, out, "is not empty")
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 1)
}

func TestDiffShowsOneStep(t *testing.T) {
	out := succeed(t, "diff", "3c")
	require.Contains(t, out, "+++ after-3c/engine/table/writer.go")
	require.NotContains(t, out, "engine/block/builder.go")
	require.NotContains(t, out, "_test.go")
}

func TestTheToolWorksOutsideACheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	require.Contains(t, succeed(t, "diff", "1a", "--stat"), "engine/record/record.go")

	status, out := runTool("sync")
	require.NotZero(t, status)
	require.Contains(t, out, "not inside a checkout")
}
