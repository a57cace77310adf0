package grading

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading/submission"
)

var classroom = flag.Bool("classroom", false, "also grade every kind of submission, which compiles a lot")

func needClassroom(t *testing.T) {
	t.Helper()
	if !*classroom {
		t.Skip("this compiles a lot; give -classroom")
	}
}

// These are about exercise 2.8, whose three tests are quick.
const (
	estimate     = "ex2.8/engine/memtable/estimate.go"
	estimateHead = "Estimate(lower, upper []byte) int {"
	estimateTest = "ex2.8/engine/memtable/estimate_test.go"
	extraFile    = "ex2.8/engine/memtable/extra.go"
)

func TestAMarkIsTheShareOfOurTestsThatPass(t *testing.T) {
	t.Parallel()
	slow := edited(t, solvedExercise(t, "2.8"), estimate, "level := maxHeight - 1", "level := 0")
	slow = with(slow, estimateTest, "package memtable") // To delete the tests changes nothing.

	result := grade(t, rulesFor(t, "2.8=3,2.3"), slow)
	require.Equal(t, notHandedIn, result.Marks[0].Missing)
	require.Equal(t, 2*OnePoint, result.Total())
	require.True(t, result.IsComplete())
	require.Empty(t, result.Notes)
	require.Empty(t, result.TeacherNotes)
}

func TestAllOrNothingGivesNoPartialCredit(t *testing.T) {
	needClassroom(t)
	rules := rulesFor(t, "2.8")
	rules.AllOrNothing = true
	slow := edited(t, solvedExercise(t, "2.8"), estimate, "level := maxHeight - 1", "level := 0")
	require.Equal(t, "zero", verdicts(grade(t, rules, slow)))
}

func TestAnUntouchedBugHuntEarnsNothingThoughMostOfItsTestsPass(t *testing.T) {
	needClassroom(t)
	mark := grade(t, rulesFor(t, "2.4"), unsolvedExercise(t, "2.4")).Marks[0]
	require.Less(t, len(mark.Failed()), len(mark.Outcomes)/2)
	require.Zero(t, mark.Score)
}

func TestEachWayToRuinASolutionIsNamed(t *testing.T) {
	needClassroom(t)
	rules := rulesFor(t, "2.8")
	rules.Timeout = time.Second
	for code, want := range map[string]gotest.Kind{
		`import "os"; func init() { os.Exit(0) }`: gotest.ExitsEarly,
		`func {`:                                            gotest.DoesNotCompile,
		`import _ "example.org/nowhere"`:                    gotest.DoesNotCompile,
		`func init() { panic("oops") }`:                     gotest.Panics,
		`func init() { for {} }`:                            gotest.TimesOut,
		`func init() { for { println("x") } }`:              gotest.TimesOut,
		`func init() { select {} }`:                         gotest.Deadlocks,
		`import "time"; func init() { <-time.After(1e15) }`: gotest.TimesOut,
	} {
		result := grade(t, rules, with(solvedExercise(t, "2.8"), extraFile, "package memtable\n"+code))
		require.Equal(t, "zero", verdicts(result), code)
		require.Equal(t, want, result.Marks[0].Failed()[0].Failure.Kind, code)
	}
}

func TestAFailureThatDoesNotComeAgainCostsNothing(t *testing.T) {
	needClassroom(t)
	const failsOnce = `package memtable
		import "os"
		func init() { if os.Mkdir(%q, 0o755) == nil { panic("the first time") } }`
	code := fmt.Sprintf(failsOnce, filepath.Join(t.TempDir(), "seen"))

	result := grade(t, rulesFor(t, "2.8"), with(solvedExercise(t, "2.8"), extraFile, code))
	require.Equal(t, "full", verdicts(result))
	require.Contains(t, result.TeacherNotes[len(result.TeacherNotes)-1], "passes only sometimes")
}

func TestAMachineThatBreaksDuringTheBatchIsNoZero(t *testing.T) {
	needClassroom(t)
	// The private test stands for any test that needs something of the machine, such as
	// room on its disk. The student's code takes that away.
	marker := filepath.Join(t.TempDir(), "full")
	const needsTheMachine = `package memtable
		import ("os"; "testing")
		func TestThereIsRoom(t *testing.T) { if _, err := os.Stat(%q); err == nil { t.Fatal("secret") } }`
	rules := withPrivate(t, rulesFor(t, "2.8"), privateFile, fmt.Sprintf(needsTheMachine, marker))
	code := fmt.Sprintf("package memtable\nimport \"os\"\nvar _ = os.Mkdir(%q, 0o755)", marker)

	mark := grade(t, rules, with(solvedExercise(t, "2.8"), extraFile, code)).Marks[0]
	require.ErrorContains(t, mark.NotGraded, "even the course's own solution fails on this machine")
	require.NotContains(t, mark.NotGraded.Error(), "secret")
}

func TestAMachineThatCannotCompileStopsTheBatch(t *testing.T) {
	t.Setenv("GOFLAGS", "-no-such-flag")
	_, err := syllabus(t).Grade(t.Context(), rulesFor(t, "2.8"), nil, nil)
	require.ErrorContains(t, err, "nothing has been graded: the go command failed")
}

func TestWhatIsLeftOfAnInterruptedBatchIsNotGraded(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()

	// The empty submission is done long before the other has been compiled.
	class := []submission.Submission{handIn(t, nil), handIn(t, solvedExercise(t, "2.8"))}
	results, err := syllabus(t).Grade(ctx, rulesFor(t, "2.8"), class, func(Result) {
		interrupt()
	})
	require.NoError(t, err)
	require.ErrorIs(t, results[0].Marks[0].NotGraded, submission.ErrNoWorkspace)
	require.ErrorIs(t, results[1].Marks[0].NotGraded, errInterrupted)
}

func TestAMissingKindOfWorkspaceIsNotGradedUnlessItIsExtraCredit(t *testing.T) {
	needClassroom(t)
	rules := rulesFor(t, "1a,2.8")
	require.Equal(t, "ungraded full", verdicts(grade(t, rules, solvedExercise(t, "2.8"))))

	rules.Assignment[0].IsExtra = true
	require.Equal(t, "zero full", verdicts(grade(t, rules, solvedExercise(t, "2.8"))))
}

func TestAFailedTestThatTheStudentNeverHadIsNamed(t *testing.T) {
	needClassroom(t)
	const unseen = "TestALargeRangeIsEstimatedWithoutWalkingIt"
	files := edited(t, solvedExercise(t, "2.8"), estimate, "level := maxHeight - 1", "level := 0")
	files = edited(t, files, estimateTest, unseen, "TestSomethingEasier")
	files = with(files, "ex2.8/_course/VERSION", "0123456789ab")

	notes := grade(t, rulesFor(t, "2.8"), files).Notes
	require.Len(t, notes, 2)
	require.Contains(t, notes[0], "from version 0123456789ab of the course, and was graded with version "+syllabus(t).Version)
	require.Contains(t, notes[1], ": "+unseen+" (2.8).")
}

func TestAHelperThatTheStudentNeverHadIsNoZero(t *testing.T) {
	needClassroom(t)
	files := with(solvedExercise(t, "2.8"), extraFile, "package memtable\nfunc numberedKey() {}")
	files = with(files, "ex2.8/_course/VERSION", "0123456789ab")
	require.ErrorIs(t, grade(t, rulesFor(t, "2.8"), files).Marks[0].NotGraded, errOtherVersion)
}

func TestATestThatIsLongForOurSolutionTooGetsMoreTime(t *testing.T) {
	needClassroom(t)
	const long = `package memtable
		import ("crypto/sha256"; "testing")
		func TestThatIsLong(*testing.T) {
			var sum [32]byte
			for range 10_000_000 { sum = sha256.Sum256(sum[:]) }
		}`
	rules := withPrivate(t, rulesFor(t, "2.8"), privateFile, long)
	rules.Timeout = 300 * time.Millisecond
	require.Equal(t, "full", verdicts(grade(t, rules, solvedExercise(t, "2.8"))))
}

func TestAnExerciseEarnsNothingUnlessItsWholeEngineCompiles(t *testing.T) {
	needClassroom(t)
	files := with(solvedExercise(t, "2.8"), "ex2.8/engine/extra.go", "package engine\nvar _ = undefined")
	result := grade(t, rulesFor(t, "2.8"), files)
	require.Equal(t, "zero", verdicts(result))
	require.Contains(t, result.TeacherNotes[len(result.TeacherNotes)-1], "undefined: undefined")
}

func TestAnExerciseThatMayBeInAnUnreadArchiveIsNoZero(t *testing.T) {
	needClassroom(t)
	files := with(solvedExercise(t, "2.8"), "ex2.3.tar.gz", "")
	require.Equal(t, "ungraded full", verdicts(grade(t, rulesFor(t, "2.3,2.8"), files)))
}

func TestATestThatTheStarterPassesByLuckEarnsNothing(t *testing.T) {
	needClassroom(t)
	// It passes on our solution, and in every tenth run on the starter, whose Estimate panics.
	const lucky = `package memtable
		import ("os"; "testing")
		func TestLucky(t *testing.T) {
			defer func() {
				if recover() == nil { return }
				runs, _ := os.ReadFile("runs")
				os.WriteFile("runs", append(runs, 0), 0o644)
				if len(runs)%10 != 9 { t.Fatal("unlucky") }
			}()
			New().Estimate(nil, nil)
		}`
	rules := withPrivate(t, rulesFor(t, "2.8=3"), privateFile, lucky)
	slow := edited(t, solvedExercise(t, "2.8"), estimate, "level := maxHeight - 1", "level := 0")

	mark := grade(t, rules, slow).Marks[0]
	require.Equal(t, 1, mark.StarterPasses)
	require.Equal(t, 2*OnePoint, mark.Score)
}
