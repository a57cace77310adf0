package workspace

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/workspace/journal"
)

func TestABodyThatNoLongerCompilesIsKeptAndTheLearnerIsTold(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return n + n*bits.Len(1)")
	w.edit(t, source, "package engine\n", "package engine\n\nimport \"math/bits\"\n")
	w.edit(t, source, "\n", "\r\n")
	before := w.read(t, source)

	opened, err := w.OpenNext()
	require.NoError(t, err)
	require.Len(t, opened.Notes, 1)
	require.Contains(t, opened.Notes[0], "engine/times.go: Double no longer compiles (undefined: n)")
	require.Contains(t, w.read(t, source), "\t// return n + n*bits.Len(1)\n")
	require.Contains(t, w.read(t, source), `// It imports "math/bits".`)
	require.Equal(t, before, w.read(t, opened.Kept+"/"+source))
	require.Equal(t, gotest.NotWritten, w.reopen(t).check(t).FirstFailure().Failure.Kind)
}

func TestACompileErrorNamesTheLearnersFile(t *testing.T) {
	t.Parallel()
	failure := newWorkspace(t, "return m").check(t).FirstFailure().Failure
	require.Equal(t, gotest.DoesNotCompile, failure.Kind)
	require.Contains(t, failure.Output, "times.go:4:9: undefined: m")
}

func TestNextChangesNothingIfItCannotGoOn(t *testing.T) {
	t.Parallel()
	causes := map[string]string{
		"return n + n\n}\n\nfunc Triple() {": "needs the name Triple",
		"return n +":                         "engine/times.go:5:1",
	}
	for body, cause := range causes {
		w := newWorkspace(t, body)
		before := w.read(t, source)

		_, err := w.OpenNext()
		require.ErrorContains(t, err, cause)
		require.Equal(t, before, w.read(t, source))
		require.Equal(t, "1a", w.reopen(t).Step().ID)
	}
}

func TestAnInterruptedCommandIsFinishedByTheNextAndLosesNothing(t *testing.T) {
	t.Parallel()
	for _, name := range []string{progressName, source, "engine/triple_test.go"} {
		w := newWorkspace(t, "return 1234")

		// A folder in the place of a temporary file stops the command at that file.
		obstacle := journal.TemporaryFor(w.path(name))
		require.NoError(t, os.Mkdir(obstacle, 0o755))
		_, err := w.OpenNext()
		require.Error(t, err)
		require.NoError(t, os.Remove(obstacle))
		w.write(t, source, w.read(t, source)+"// typed afterwards\n")

		w = w.reopen(t)
		require.Equal(t, "1b", w.Step().ID)
		require.Contains(t, w.read(t, source), "return 1234")
		require.Contains(t, w.read(t, source), "func Triple")
		require.FileExists(t, w.path("engine/triple_test.go"))
		require.Contains(t, w.read(t, attemptsDir+"/before-1b-2/"+source), "typed afterwards")
		require.NoFileExists(t, w.path(CourseDir+"/journal.json"))
	}
}

func TestAFileThatIsSavedDuringACommandIsNotOverwritten(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return 1")
	before, err := w.ReadCode()
	require.NoError(t, err)
	w.edit(t, source, "return 1", "return 2")

	_, err = w.commit("test", before, before.With(chapters.Files{source: []byte(givenIn1b)}), progress{Step: "1b"})
	require.ErrorContains(t, err, "run it again")
	require.Contains(t, w.read(t, source), "return 2")
}

func TestSkipKeepsTheAttemptEvenIfItDoesNotCompile(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return helper(m)\n}\n\nfunc helper(n int) int {\nreturn n")
	attempt := w.read(t, source)
	ours, err := gosource.ParseModule(chapters.Files{
		source: []byte("package engine\n\nfunc Double(n int) int {\n\treturn 2 * n\n}\n"),
	})
	require.NoError(t, err)

	skipped, err := w.Skip(ours)
	require.NoError(t, err)
	require.Equal(t, []string{"Double"}, skipped.Replaced)
	require.Equal(t, attempt, w.read(t, skipped.Kept+"/"+source))
	require.Contains(t, w.read(t, source), "func helper")
	require.Nil(t, w.check(t).FirstFailure())
	require.Equal(t, "1a", w.reopen(t).Step().ID)
}
