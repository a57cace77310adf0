package gotest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

func TestATestsNameIsSpelledOut(t *testing.T) {
	promises := map[string]string{
		"TestATornTailIsCut":      "A torn tail is cut",
		"TestTheWALHas128Records": "The WAL has 128 records",
		"TestGetFindsAKey":        "Get finds a key",
		"TestAClosedDBRefuses":    "A closed DB refuses",
		"TestADBOpens":            "A DB opens",
		"FuzzRecord":              "The seeds of FuzzRecord pass",
	}
	for name, want := range promises {
		require.Equal(t, want, Test{Name: name}.Promise())
	}
}

func TestFuzzSeedsAndCheckedExamplesAreTestsToo(t *testing.T) {
	names, err := NamesIn([]byte(`package p
		func TestMain(m *testing.M) {}
		func TestB(t *testing.T) {}
		func FuzzA(f *testing.F) {}
		func BenchmarkC(b *testing.B) {}
		func ExampleOnlyCompiled() {}
		func ExampleRun() {
			// Output: 1
		}`))
	require.NoError(t, err)
	require.Equal(t, []string{"TestB", "FuzzA", "ExampleRun"}, names)
}

func TestDiagnoseTellsTheWaysToFailApart(t *testing.T) {
	const started = "=== RUN   TestA\n"
	exitErr := errors.New("exit status 2")
	kinds := map[string]Kind{
		"--- FAIL: TestA (0.00s)\n":                   Fails,
		"panic: step 3c: write Writer.Add\n":          NotWritten,
		"panic: test timed out after 1m0s\n":          TimesOut,
		"fatal error: all goroutines are asleep\n":    Deadlocks,
		"panic: runtime error: index out of range\n":  Panics,
		"--- PASS: TestA (0.00s)\ngoleak: found some": FailsAfter,
	}
	for out, want := range kinds {
		require.Equal(t, want, Diagnose(started+out, exitErr, []string{"TestA"}).Kind, out)
	}

	require.Equal(t, ExitsEarly, Diagnose(started, nil, []string{"TestA"}).Kind, "os.Exit(0) is no pass")
	require.Nil(t, Diagnose(started+"--- PASS: TestA (0.00s)\n", nil, []string{"TestA"}))
}

func TestAnExcerptKeepsTheLearnersFramesAndNoEscapes(t *testing.T) {
	const out = "=== RUN   TestA\npanic: \x1b[2J\n\ngoroutine 7 [running]:\n" +
		"testing.tRunner.func1()\n\ttesting/testing.go:1 +0x1\n" +
		"example.com/mydb/engine.Get()\n\texample.com/mydb/engine/read.go:9 +0x1\n"
	const want = "panic: ?[2J\n\ngoroutine 7 [running]:\n" +
		"example.com/mydb/engine.Get()\n\texample.com/mydb/engine/read.go:9 +0x1"
	require.Equal(t, want, Excerpt(out))
}

func TestWrongCodeIsCaughtOnlyByATestThatAlwaysFails(t *testing.T) {
	dir := t.TempDir()
	module := chapters.Files{
		"go.mod": []byte("module m\n\ngo 1.26\n"),
		"p/p_test.go": []byte(`package p
			import ("os"; "testing")
			func TestPasses(t *testing.T) {}
			func TestFails(t *testing.T) { t.Fail() }
			func TestFailsOnce(t *testing.T) {
				if os.Mkdir("seen", 0o755) == nil { t.Fail() }
			}`),
	}
	require.NoError(t, module.WriteTo(dir))
	runner, err := NewRunner(dir, nil)
	require.NoError(t, err)
	t.Cleanup(runner.Close)

	catcher, _, err := runner.Catch([]Test{{"p", "TestPasses"}, {"p", "TestFails"}}, false)
	require.NoError(t, err)
	require.Equal(t, "TestFails", catcher.Name)

	_, _, err = runner.Catch([]Test{{"p", "TestPasses"}}, false)
	require.ErrorIs(t, err, ErrNotCaught)
	_, _, err = runner.Catch([]Test{{"p", "TestFailsOnce"}}, false)
	require.ErrorContains(t, err, "only by luck")

	require.NoError(t, os.Remove(filepath.Join(dir, "p", "seen")))
	catcher, _, err = runner.Catch([]Test{{"p", "TestFailsOnce"}, {"p", "TestFails"}}, false)
	require.NoError(t, err, "an earlier test's luck must not hide one that always fails")
	require.Equal(t, "TestFails", catcher.Name)
}

func TestOnlyTheWantedTestsKeepTheirNames(t *testing.T) {
	const tests = "func TestMain(m M) {}\nfunc TestA(t T) {}\nfunc TestB(t T) {}\nfunc helper() {}\n"
	files := chapters.Files{"p/a_test.go": []byte(tests), "q/a_test.go": []byte("func TestA(t T) {}\n")}

	pruned := Only([]Test{{"p", "TestA"}}, files)
	require.Equal(t, "func TestMain(m M) {}\nfunc TestA(t T) {}\nfunc _(t T) {}\nfunc helper() {}\n", string(pruned["p/a_test.go"]))
	require.Equal(t, "func _(t T) {}\n", string(pruned["q/a_test.go"]))
	require.Equal(t, tests, string(files["p/a_test.go"]))
}
