package main

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/course/workspace"
)

var play = flag.String("play", "", "play the track in one workspace, from this step to the end")

// goIn runs the go command in dir. It returns whether that succeeded, and what it printed.
func goIn(t *testing.T, dir string, argv ...string) (bool, string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", argv...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return err == nil, string(out)
}

func mustGo(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	succeeded, out := goIn(t, dir, argv...)
	require.True(t, succeeded, "go %s:\n%s", strings.Join(argv, " "), out)
	return out
}

func TestTheWholeTrackCanBePlayedInOneWorkspace(t *testing.T) {
	if *play == "" {
		t.Skip("this takes some minutes; give -play 1a")
	}
	dir := filepath.Join(t.TempDir(), "my engine")
	succeed(t, "build", dir, *play)
	mustGo(t, dir, "mod", "tidy") // Editors do this unasked.

	changedByUs := map[gosource.Key]bool{}
	for _, step := range loadTrack(t) {
		if step.ID < *play {
			continue
		}
		passes, out := goIn(t, dir, "tool", "course", "check")
		require.False(t, passes, "the starter of %s passes", step.ID)
		require.Contains(t, out, "Step "+step.ID)
		require.Contains(t, out, "tests pass.", "the starter of %s must compile", step.ID)
		require.NotContains(t, out, "earlier step", "the starter of %s must fail a test of its own", step.ID)

		succeed(t, "skip", dir)
		for _, f := range step.Same {
			changedByUs[f.Key()] = true
		}
		if step.IsLast {
			requireChapter(t, dir, step, changedByUs)
		}

		// The command next runs this step's tests and all earlier ones.
		out = mustGo(t, dir, "tool", "course", "next")
		require.NotContains(t, out, "does not compile yet")
		t.Logf("%s passes", step.ID)
	}

	mustGo(t, dir, "vet", "./...")
	require.Contains(t, mustGo(t, dir, "run", ".", "--help"), "crashtest")
}

// requireChapter checks that a workspace has a chapter's files and declarations.
// The bodies of some functions may be earlier ones of ours.
func requireChapter(t *testing.T, dir string, last *track.Step, mayBeEarlier map[gosource.Key]bool) {
	t.Helper()
	files, err := chapters.ReadFiles(dir, "engine", "commands", "anomalies", "main.go")
	require.NoError(t, err)
	require.Equal(t, last.After.Files.Names(), files.Names(), "after %s", last.ID)

	module, err := gosource.ParseModule(files)
	require.NoError(t, err)
	got := module.Index()
	want := last.After.Source.Index()
	require.Len(t, got, len(want), "after %s", last.ID)
	for key, d := range want {
		if !mayBeEarlier[key] {
			require.Equal(t, gosource.Tokens(d.Code()), gosource.Tokens(got[key].Code()), "%v after %s", key, last.ID)
		}
		require.Equal(t, d.Doc, got[key].Doc, "%v after %s", key, last.ID)
	}
	require.FileExists(t, filepath.Join(dir, workspace.BriefName(last.ID)))
}
