package grading

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

// emptyRangeTest is written as in the chapter, whose import paths are not an exercise's.
const emptyRangeTest = `package memtable_test

import (
	"testing"

	"example.com/terrace/part2-memtable/engine/memtable"
)

func TestAnEmptyMemtableHasNothing(t *testing.T) {
	if memtable.New().Estimate([]byte("x"), []byte("secret")) != 0 {
		t.Fatal("it has something")
	}
}
`

const privateFile = "2.8/engine/memtable/hidden_test.go"

func readPrivate(t *testing.T, rules Rules, files chapters.Files) (PrivateTests, error) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, files.WriteTo(dir))
	return syllabus(t).ReadPrivateTests(dir, rules.Assignment)
}

func withPrivate(t *testing.T, rules Rules, name, text string) Rules {
	t.Helper()
	var err error
	rules.Private, err = readPrivate(t, rules, with(nil, name, text))
	require.NoError(t, err)
	return rules
}

func TestAMisplacedPrivateTestIsNeverPassedOverInSilence(t *testing.T) {
	for name, want := range map[string]string{
		"hidden_test.go":                       "not named after a step or an exercise",
		"2.7/engine/hidden_test.go":            "not named after a step or an exercise",
		"2.3/engine/hidden_test.go":            "no tests for anything that counts",
		"2.8/hidden_test.go":                   "in no package of exercise 2.8",
		"2.8/engine/memtabel/hidden_test.go":   "in no package of exercise 2.8",
		"2.8/engine/memtable/hidden.go":        "end its name in _test.go",
		"2.8/engine/memtable/estimate_test.go": "give yours another name",
		"2.8/engine/memtable/hidden.txt":       "it has no test",
	} {
		_, err := readPrivate(t, rulesFor(t, "2.8"), with(nil, name, emptyRangeTest))
		require.ErrorContains(t, err, want, name)
	}
}

func TestOneFolderOfPrivateTestsServesAWholeTerm(t *testing.T) {
	files := with(nil, "README.md", "")
	files = with(files, "3a/engine/block/hidden_test.go", "not even read")
	files = with(files, "EX"+privateFile, emptyRangeTest)
	private, err := readPrivate(t, rulesFor(t, "2.8"), files)
	require.NoError(t, err)
	require.Equal(t, PrivateTests{"2.8": with(nil, "engine/memtable/hidden_test.go", emptyRangeTest)}, private)
}

func TestAPrivateTestCatchesWhatThePublicOnesLetThrough(t *testing.T) {
	t.Parallel()
	rules := withPrivate(t, rulesFor(t, "2.8=4"), privateFile, emptyRangeTest)
	files := edited(t, solvedExercise(t, "2.8"), estimate, estimateHead, estimateHead+`if string(upper) == "secret" { return 1 };`)

	mark := grade(t, rules, files).Marks[0]
	require.Equal(t, 3*OnePoint, mark.Score)
	require.True(t, mark.Failed()[0].Test.IsPrivate)
}

func TestAPrivateTestThatOurSolutionFailsStopsTheBatch(t *testing.T) {
	needClassroom(t)
	const wrong = "package memtable\nimport \"testing\"\nfunc TestWrong(t *testing.T) { t.Fatal(`never`) }"
	rules := withPrivate(t, rulesFor(t, "2.8"), privateFile, wrong)
	_, err := syllabus(t).Grade(t.Context(), rules, nil, nil)
	require.ErrorContains(t, err, "with the private test TestWrong of exercise 2.8, the course's own solution fails")
}

func TestANameThatClashesWithAPrivateTestIsNoZero(t *testing.T) {
	needClassroom(t)
	const test = "package memtable\nimport \"testing\"\nfunc check() {}\nfunc TestHidden(*testing.T) { check() }"
	rules := withPrivate(t, rulesFor(t, "2.8"), privateFile, test)

	clashing := with(solvedExercise(t, "2.8"), extraFile, "package memtable\nfunc check() {}")
	require.ErrorContains(t, grade(t, rules, clashing).Marks[0].NotGraded, "the private test TestHidden does not compile")

	broken := with(solvedExercise(t, "2.8"), extraFile, "package memtable\nfunc numberedKey() {}")
	require.Equal(t, "zero", verdicts(grade(t, rules, broken)), "the student's own tests showed this clash")
}

func TestAPrivateTestThatALaterStepOutdatesIsLeftOut(t *testing.T) {
	needClassroom(t)
	const onlyAt1a = `package codec
		import ("os"; "testing")
		func TestThereIsNoLogYet(t *testing.T) {
			if _, err := os.Stat("../wal"); err == nil { t.Fatal("there is one") }
		}`
	rules := withPrivate(t, rulesFor(t, "1a"), "1a/engine/codec/hidden_test.go", onlyAt1a)

	result := grade(t, rules, trackWorkspace(t, "1b", item(t, "1b").Step.After.Files))
	require.Equal(t, "full", verdicts(result))
	require.Contains(t, result.TeacherNotes[0], "TestThereIsNoLogYet of step 1a was left out")
}
