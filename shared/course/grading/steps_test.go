package grading

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

const (
	codecFile = "engine/codec/codec.go" // of step 1a
	readFile  = "engine/read.go"        // of step 1b
	writeFile = "engine/write.go"       // of step 1b; step 1c changes DB.write
)

// finished returns a workspace in which our code has just passed a step.
func finished(t *testing.T, id string) chapters.Files {
	t.Helper()
	step := item(t, id).Step
	return withPrevious(trackWorkspace(t, id, step.After.Files), step.Before.Files)
}

// opened returns a workspace in which nothing has been done of a step.
func opened(t *testing.T, id string) chapters.Files {
	t.Helper()
	step := item(t, id).Step
	code, err := step.Opened()
	require.NoError(t, err)
	return withPrevious(trackWorkspace(t, id, code), step.Before.Files)
}

func withoutPrevious(files chapters.Files) chapters.Files {
	return files.With(files.Inside("_course/previous").Under("_course/previous").ChangesTo(nil))
}

func TestAStepThatWasNotReachedScoresNothingAndOurOwnCodeIsNoted(t *testing.T) {
	t.Parallel()
	result := grade(t, rulesFor(t, "1a-1b"), finished(t, "1a"))
	require.Equal(t, "full zero", verdicts(result))
	require.Contains(t, result.Marks[1].Missing, "at step 1a")
	require.Equal(t, copyNotes([]string{"1a"}), result.TeacherNotes)
}

func TestAFaultCostsTheStepThatHasItAndNoOther(t *testing.T) {
	needClassroom(t)
	done := finished(t, "1b")
	const length = "length := r.Uvarint()"
	for name, c := range map[string]struct {
		files chapters.Files
		want  string
	}{
		"none":                       {done, "full full"},
		"wrong in 1a":                {edited(t, done, codecFile, length, length+" + 1"), "part full"},
		"a type error in 1a":         {edited(t, done, codecFile, length, length+` + "1"`), "zero full"},
		"bad syntax in 1a":           {edited(t, done, codecFile, length, "func {"), "zero full"},
		"a lost file of 1a":          {done.With(chapters.Files{codecFile: nil}), "zero full"},
		"wrong in 1b":                {edited(t, done, readFile, "bytes.Clone(value)", "bytes.ToUpper(value)"), "full part"},
		"1b is only opened":          {opened(t, "1b"), "full zero"},
		"a new file in 1a's package": {with(done, "engine/codec/mine.go", "package codec\nfunc {"), "zero part"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.Equal(t, c.want, verdicts(grade(t, rulesFor(t, "1a-1b"), c.files)))
		})
	}
}

func TestAFaultInAStepThatDoesNotCountCostsNothing(t *testing.T) {
	needClassroom(t)
	files := edited(t, finished(t, "1b"), codecFile, "length := r.Uvarint()", "length := r.Uvarint() + 1")
	mark := grade(t, rulesFor(t, "1b"), files).Marks[0]
	require.True(t, mark.IsSolved())
	require.Equal(t, "the course's code for 1a", mark.Helped)
}

func TestAFaultThatOnlyALaterStepShowsIsNotMendedForTheStudent(t *testing.T) {
	needClassroom(t)
	// No test of step 1a has a field this long.
	const head = "func AppendBytes(dst, field []byte) []byte {"
	files := edited(t, finished(t, "1b"), codecFile, head, head+"field = field[:min(len(field), 1<<22)];")
	require.Equal(t, "full part", verdicts(grade(t, rulesFor(t, "1a-1b"), files)))
}

func TestALoopCostsAFewTimeoutsAndOnlyItsStep(t *testing.T) {
	needClassroom(t)
	rules := rulesFor(t, "1a-1b")
	rules.Timeout = 2 * time.Second
	const head = "func (r *Reader) Uvarint() uint64 {"
	result := grade(t, rules, edited(t, finished(t, "1b"), codecFile, head, head+"for r != nil {};"))

	require.False(t, result.Marks[0].IsSolved())
	require.True(t, result.Marks[1].IsSolved())
	last := result.Marks[0].Outcomes[len(result.Marks[0].Outcomes)-1]
	require.True(t, last.failedAs(NotRun))
}

func TestOpeningTheNextStepCostsNothing(t *testing.T) {
	needClassroom(t)
	for _, files := range []chapters.Files{opened(t, "1c"), withoutPrevious(opened(t, "1c"))} {
		result := grade(t, rulesFor(t, "1b-1c"), files)
		require.Equal(t, "full zero", verdicts(result))
	}
}

func TestAStudentsOwnWayOfDoingThingsSurvivesAHalfDoneStep(t *testing.T) {
	needClassroom(t)
	// This student's apply relies on their own write, so ours cannot stand in for that.
	const writeHead = "func (db *DB) write(w record.Write) error {"
	const applyHead = "func (db *DB) apply(w record.Write) {"
	inTheirWay := func(files chapters.Files) chapters.Files {
		files = edited(t, files, "engine/db.go", "type DB struct {", "type DB struct {\nhasWritten bool")
		files = edited(t, files, writeFile, writeHead, writeHead+"db.hasWritten = true;")
		return edited(t, files, writeFile, applyHead, applyHead+"if db.log != nil && !db.hasWritten { return };")
	}
	files := withPrevious(inTheirWay(opened(t, "1c")), inTheirWay(item(t, "1b").Step.After.Files))
	files = edited(t, files, writeFile, writeHead, writeHead+"halfWritten();")

	result := grade(t, rulesFor(t, "1b"), files)
	require.Equal(t, "full", verdicts(result))
	require.Contains(t, result.TeacherNotes[0], "As it was handed in, the code does not compile.")
	require.Equal(t, "part", verdicts(grade(t, rulesFor(t, "1b"), withoutPrevious(files))))
}

func TestAHelperThatAnOlderVersionLackedIsBroughtIn(t *testing.T) {
	needClassroom(t)
	const given = "func NewReader("
	const older = "func MakeReader("
	pack := packOfPart1(t)
	pack[0].Changes = edited(t, pack[0].Changes, codecFile, given, older)
	files := edited(t, finished(t, "1a"), codecFile, given, older)
	files = edited(t, files, "engine/record/record.go", "codec.NewReader(payload)", "codec.NewReader(payload[:])")
	files = with(withPack(t, files, pack), "_course/VERSION", "0123456789ab")

	result := grade(t, rulesFor(t, "1a"), files)
	require.Equal(t, "full", verdicts(result))
	require.Len(t, result.Notes, 1)
	require.Contains(t, result.Notes[0], "from version 0123456789ab")
}

func TestOpeningTheNextStepHidesNoFault(t *testing.T) {
	needClassroom(t)
	// Step 1c changes this function too, which does not make it any less step 1b's.
	const head = "func (db *DB) write(w record.Write) error {"
	wrong := func(files chapters.Files) chapters.Files {
		return edited(t, files, writeFile, head, head+"if len(w.Key) > 0 { return nil };")
	}
	files := withPrevious(wrong(opened(t, "1c")), wrong(item(t, "1b").Step.After.Files))

	result := grade(t, rulesFor(t, "1b"), files)
	require.Equal(t, "part", verdicts(result))
	require.Empty(t, result.TeacherNotes, "this is not the course's own solution")
}

func TestAFunctionThatHasBeenChangedForTheNextStepCostsNothing(t *testing.T) {
	needClassroom(t)
	const head = "func (db *DB) Get(key []byte) ([]byte, error) {"
	files := edited(t, opened(t, "1c"), readFile, head, head+"_ = db.status.failure();")
	require.Equal(t, "full", verdicts(grade(t, rulesFor(t, "1b"), files)))
}

func TestABrokenEarlyStepAndAnOpenedOneTogetherCostTheMiddleNothing(t *testing.T) {
	needClassroom(t)
	files := edited(t, opened(t, "1c"), codecFile, "length := r.Uvarint()", "length := r.Uvarint() + 1")
	require.Equal(t, "part full", verdicts(grade(t, rulesFor(t, "1a-1b"), files)))
}

func TestAWorkspaceThatWasMadeAfterAStepEarnsNothingForIt(t *testing.T) {
	needClassroom(t)
	files := edited(t, opened(t, "1b"), "_course/progress.json", `"Start": "1a"`, `"Start": "1b"`)
	require.ErrorIs(t, grade(t, rulesFor(t, "1a"), files).Marks[0].NotGraded, ErrWrongWork)

	rewritten := edited(t, files, codecFile, "len(r.rest) > 0", "len(r.rest) != 0")
	require.Equal(t, "full", verdicts(grade(t, rulesFor(t, "1a"), rewritten)))
}

func TestAnEarlyFaultDoesNotMakeALaterStepsLoopCostMore(t *testing.T) {
	needClassroom(t)
	rules := rulesFor(t, "1b")
	rules.Timeout = time.Second
	const head = "func (db *DB) Get(key []byte) ([]byte, error) {"
	looping := edited(t, finished(t, "1b"), readFile, head, head+"for len(key) > 0 {};")
	alsoBroken := edited(t, looping, codecFile, "length := r.Uvarint()", `length := r.Uvarint() + "1"`)

	want := grade(t, rules, looping).Marks[0].Score
	require.Equal(t, want, grade(t, rules, alsoBroken).Marks[0].Score)
}
