package workspace

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
)

func TestCheckNamesTheStubThatATestNeeds(t *testing.T) {
	t.Parallel()
	report := newWorkspace(t, stubOfDouble).check(t)
	require.Equal(t, gotest.NotWritten, report.FirstFailure().Failure.Kind)
	require.Equal(t, []gosource.Func{{File: source, Name: "Double"}}, report.Unwritten)
}

func TestAPanicInOneTestSaysNothingAboutTheOthers(t *testing.T) {
	t.Parallel()
	report := newWorkspace(t, "return 18 / n").check(t)
	require.Equal(t, gotest.Panics, report.Outcomes[0].Failure.Kind)
	require.True(t, report.Outcomes[1].Passed)
}

func TestOnlyTheGivenTestsCountAsTheyWereGiven(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return n * n")
	w.edit(t, "engine/double_test.go", "got != 6", "got != 9")
	w.write(t, "engine/mine_test.go", "this is not even Go")

	first := w.check(t).FirstFailure()
	require.Equal(t, "TestThreeBecomesSix", first.Test.Name)
	require.Contains(t, first.Failure.Output, "Double(3) = 9, want 6")
}

func TestAnEndlessLoopIsStopped(t *testing.T) {
	t.Parallel()
	report, err := Checker{Timeout: 50 * time.Millisecond}.Check(newWorkspace(t, "for {\n}"))
	require.NoError(t, err)
	require.Equal(t, gotest.TimesOut, report.FirstFailure().Failure.Kind)
}

func TestCheckGoesOnToTheEarlierSteps(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return 0")
	_, err := w.OpenNext()
	require.NoError(t, err)
	w.edit(t, source, `panic("step 1b: write Triple")`, "return 3 * x")

	report := w.check(t)
	require.True(t, report.Outcomes[0].Passed)
	require.Equal(t, "TestThreeBecomesSix", report.Earlier.Test.Name)

	w.edit(t, source, "return 0", "return 2 * x")
	require.Nil(t, w.check(t).FirstFailure())
}

func TestHintsComeOneAtATimeAndStartAfreshInEachStep(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return 0")
	nextHint := func() string {
		_, hint, err := w.reopen(t).NextHint()
		require.NoError(t, err)
		return hint
	}
	require.Equal(t, "Add.", nextHint())
	require.Equal(t, "Add n to n.", nextHint())
	require.Equal(t, "Add.", nextHint())

	_, err := w.OpenNext()
	require.NoError(t, err)
	require.Equal(t, "Add more.", nextHint())
}

func TestAPassIsRememberedUntilTheCodeChanges(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return 0")
	hasPassed := func() bool {
		passed, err := w.HasPassed()
		require.NoError(t, err)
		return passed
	}
	w.check(t)
	require.False(t, hasPassed(), "the check failed")

	w.edit(t, source, "return 0", "return 2 * n")
	w.check(t)
	require.True(t, hasPassed())

	w.edit(t, source, "2 * n", "3 * n")
	require.False(t, hasPassed(), "the code has changed")
}
