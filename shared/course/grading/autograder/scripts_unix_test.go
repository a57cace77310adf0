//go:build unix

package autograder

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading"
)

var slow = flag.Bool("slow", false, "build the tool from an autograder, and grade with it")

// A container is a folder that stands in for the root of Gradescope's container.
type container string

func newContainer(t *testing.T, files chapters.Files) container {
	t.Helper()
	c := container(t.TempDir())
	require.NoError(t, files.WriteTo(c.path("autograder/source")))
	for _, dir := range []string{"autograder/source/course", "autograder/submission", "autograder/results", "opt/terrace/bin"} {
		require.NoError(t, os.MkdirAll(c.path(dir), 0o755))
	}

	script := string(files["run_autograder"])
	script = strings.ReplaceAll(script, "/autograder/", c.path("autograder")+"/")
	script = strings.ReplaceAll(script, "/opt/terrace/bin", c.path("opt/terrace/bin"))
	script = strings.ReplaceAll(script, "export GOPATH=", "# ") // We use this machine's caches.
	require.NoError(t, os.WriteFile(c.path("autograder/run_autograder"), []byte(script), 0o755))
	return c
}

func (c container) path(name string) string {
	return filepath.Join(string(c), name)
}

// grade runs run_autograder, and returns results.json. That is there only if it succeeds.
func (c container) grade(t *testing.T) (results string, ok bool) {
	t.Helper()
	out, err := exec.Command(c.path("autograder/run_autograder")).CombinedOutput()
	path := c.path("autograder/results/results.json")
	if err != nil {
		t.Logf("%v: %s", err, out)
		require.NoFileExists(t, path)
		return "", false
	}
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text), true
}

// withTool returns a container in which a line of bash plays the course tool.
func withTool(t *testing.T, rules grading.Rules, line string) container {
	t.Helper()
	files, err := scripts("0123456789ab", rules)
	require.NoError(t, err)
	c := newContainer(t, files)
	require.NoError(t, os.WriteFile(c.path("opt/terrace/bin/course"), []byte("#!/usr/bin/env bash\n"+line), 0o755))
	return c
}

func TestBashCanReadSetupForEachKindOfAssignment(t *testing.T) {
	for _, list := range []string{"3a-3c", "3.3-3.5", "1a,1.9"} {
		_, rules := rulesFor(t, grading.Choice{On: []string{list}})
		files, err := scripts("0123456789ab", rules)
		require.NoError(t, err)
		cmd := exec.Command("bash", "-n")
		cmd.Stdin = bytes.NewReader(files["setup.sh"])
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
}

func TestTheRulesReachTheToolHoweverTheyWereTyped(t *testing.T) {
	choice := grading.Choice{On: []string{"3A – 3b = 1.5", " ex3.4, "}, Extra: []string{"3.9=2"}}
	_, rules := rulesFor(t, choice)
	rules.AllOrNothing = true
	rules.Private = grading.PrivateTests{"3a": nil}
	c := withTool(t, rules, `printf '%s|' "$@"`)

	arguments, _ := c.grade(t)
	want := "grade|--json|--on|3a=1.5|--on|3b=1.5|--on|3.4=1|--extra|3.9=2|--all-or-nothing|" +
		"--tests|/autograder/source/tests|--timeout|1m30s|/autograder/submission|\n"
	require.Equal(t, want, strings.ReplaceAll(arguments, string(c), ""))
}

func TestThereAreResultsOnlyIfTheToolPrintsSome(t *testing.T) {
	_, rules := rulesFor(t, grading.Choice{On: []string{"3a"}})
	results, _ := withTool(t, rules, "echo {}; echo for the teacher >&2; exit 1").grade(t)
	require.Equal(t, "{}\n", results)

	_, ok := withTool(t, rules, "echo the disk is full >&2; exit 1").grade(t)
	require.False(t, ok)
}

func TestAnAutograderBuildsItsToolAndGrades(t *testing.T) {
	if !*slow {
		t.Skip("it runs with -slow")
	}
	syllabus, rules := rulesFor(t, grading.Choice{On: []string{"1a=3,1.9"}})
	files, err := Files(syllabus, rules)
	require.NoError(t, err)
	c := newContainer(t, files)
	source := c.path("autograder/source/course")
	out, err := gotest.Go(source, "build", "-trimpath", "-o", c.path("opt/terrace/bin/course"), "./shared/course")
	require.NoError(t, err, out)
	course := func(argv ...string) string {
		cmd := exec.Command(c.path("opt/terrace/bin/course"), argv...)
		cmd.Dir = source
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	require.Equal(t, syllabus.Version+"\n", course("version"))

	results, _ := c.grade(t)
	require.Contains(t, results, "Please submit again.")

	course("build", c.path("autograder/submission/mydb"), "1a")
	course("skip", c.path("autograder/submission/mydb"))
	course("start", "1.9", c.path("autograder/submission/exercises"))
	results, _ = c.grade(t)
	require.Regexp(t, `(?s)"Step 1a.*"score": 3,.*"1\.9 .*"score": 0,`, results)
	require.NotContains(t, results, "own solution", "that note is for the teacher")
}
