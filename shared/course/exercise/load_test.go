package exercise

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/outline"
)

// A teacher has a checkout of part 1, and has followed docs/writing-exercises.md in it.
type teacher struct {
	course  chapters.Course
	section string // the manual's example
	test    string // the example's test file
}

// newTeacher copies the engine of part 1, and any further folders of the course.
func newTeacher(t *testing.T, folders ...string) teacher {
	t.Helper()
	here, err := chapters.Here()
	require.NoError(t, err)
	folders = append(folders, "go.mod", "go.sum", "part1-wal/engine", "part1-wal/main.go")
	files, err := chapters.ReadFiles(here.Root(), folders...)
	require.NoError(t, err)

	manual, err := os.ReadFile(filepath.Join(here.Root(), "docs", "writing-exercises.md"))
	require.NoError(t, err)
	blocks := outline.Blocks(string(manual))
	section := strings.Join(blocks[0].Lines, "\n") + "\n"
	test := strings.Join(blocks[1].Lines, "\n") + "\n"
	files["part1-wal/exercises/testdata/1.20/tests/engine/owner_test.go"] = []byte(test)

	root := t.TempDir()
	require.NoError(t, files.WriteTo(root))
	course, err := chapters.Load(root)
	require.NoError(t, err)
	return teacher{course: course, section: section, test: test}
}

// load saves the page, and loads its exercises.
func (tc teacher) load(t *testing.T, page string) []Exercise {
	t.Helper()
	require.NoError(t, os.WriteFile(tc.course[0].Path(pageFile), []byte(page), 0o644))
	all, err := Load(tc.course)
	require.NoError(t, err)
	return all
}

// edited returns the example with some replacements, each an old text and a new one.
func (tc teacher) edited(t *testing.T, pairs ...string) string {
	t.Helper()
	page := strings.NewReplacer(pairs...).Replace(tc.section)
	require.NotEqual(t, tc.section, page, "the manual's example has none of %q", pairs)
	return page
}

// save writes files under exercises/testdata.
func (tc teacher) save(t *testing.T, files chapters.Files) {
	t.Helper()
	require.NoError(t, files.WriteTo(tc.course[0].Path("exercises/testdata")))
}

func TestTheManualsExampleWorks(t *testing.T) {
	tc := newTeacher(t, "shared")
	require.NoError(t, tc.load(t, tc.section)[0].Verify())
}

func TestStartHandsOutTheTestAndNoHelp(t *testing.T) {
	tc := newTeacher(t)
	all := tc.load(t, tc.edited(t, "- Time", "<!-- A note to myself -->\n- Time"))
	dir := t.TempDir()
	_, err := Start(dir, all)
	require.NoError(t, err)

	files, err := chapters.ReadFiles(dir, ".")
	require.NoError(t, err)
	require.Contains(t, files, "ex1.20/engine/owner_test.go")
	require.Contains(t, string(files["ex1.20/EXERCISE.md"]), "edits its own copy")
	for name, text := range files {
		for _, secret := range []string{"Who else holds", "shared one array", "return bytes.Clone(value), nil", "A note to myself"} {
			require.NotContains(t, string(text), secret, name)
		}
	}
}

func TestThePageReadsTheSameHoweverItIsTyped(t *testing.T) {
	tc := newTeacher(t)
	clean := tc.load(t, tc.section)[0]
	cleanStarter, err := clean.Starter()
	require.NoError(t, err)

	habits := map[string][]string{
		"Windows":          {"## 1.20", "\uFEFF## 1.20", "\n", "\r\n"},
		"letter case":      {"Bug hunt", "BUG HUNT", "Files", "files", "Tests", "TESTS", "details", "DETAILS", "Hint", "hint", "```diff", "```Diff"},
		"stars and bold":   {"- Files:", "* **Files:**", "- Tests:", "+ **Tests**:"},
		"extra spaces":     {"## 1.20 Bug hunt:", "##  1.20  Bug  hunt :", "- Files: ", " -  Files :\u00A0 ", "\n", " \n"},
		"wrapped lines":    {"`engine`, ", "`engine`,\n  ", "write changes", "write\nchanges"},
		"a nested list":    {"`engine`, ", "\n\n  - `engine`\n  - "},
		"a loose list":     {"\n- ", "\n\n- "},
		"paths":            {"`engine`", "`./engine/`", "engine/read.go", `engine\read.go`},
		"a fold's layout":  {"<details><summary>", "<details open>\n  <summary><b>", "</summary>", "</b></summary>"},
		"a listing":        {"- Time", "```text\n## Not a heading\n- Files: none\n<details>\n```\n\n- Time"},
		"a tag as code":    {"A program", "See `<details>`. A program"},
		"another list":     {"A program", "- Tip: Read first.\n- Note: Then write.\n\nA program"},
		"a comment":        {"## 1.20", "<!--\n## 1.19 Bug hunt: A draft\n-->\n## 1.20"},
		"an indented diff": {"```", "  ```", "@@", "  @@", "-return", "  -return", "+return", "  +return"},
	}
	for habit, pairs := range habits {
		t.Run(habit, func(t *testing.T) {
			all := tc.load(t, tc.edited(t, pairs...))
			require.Len(t, all, 1)
			e := all[0]
			starter, err := e.Starter()
			require.NoError(t, err)

			require.Equal(t, clean.Heading(), e.Heading())
			require.Equal(t, clean.Time, e.Time)
			require.Equal(t, clean.Files, e.Files)
			require.Equal(t, clean.Tests, e.Tests)
			require.Equal(t, clean.Invariant, e.Invariant)
			require.Equal(t, clean.Hints, e.Hints)
			require.Equal(t, cleanStarter["engine/read.go"], starter["engine/read.go"])
		})
	}
}

func TestATimeAndHintsMayBeLeftOut(t *testing.T) {
	tc := newTeacher(t)
	const hint = "<details><summary>Hint</summary>\n\nWho else holds the slice that `Get` returns?\n\n</details>\n"
	starter, err := tc.load(t, tc.edited(t, "- Time: 10 minutes\n", "", hint, ""))[0].Starter()
	require.NoError(t, err)
	require.NotContains(t, string(starter["EXERCISE.md"]), "hint")
}

func TestEachMistakeIsReportedOnceWithItsLineAndField(t *testing.T) {
	tc := newTeacher(t)
	const test = "`TestTheCallerOwnsWhatGetReturns`"
	const fix = "-return value, nil\n+return bytes.Clone(value), nil\n"

	mistakes := []struct{ right, wrong, message string }{
		{"## 1.20 ", "## ", `:1: heading: "## Bug hunt: The value that changed by itself" does not begin with a number`},
		{"## 1.20", "### 1.20", ":1: exercise 1.20: heading: it must begin with ##"},
		{"Bug hunt", "Bug hnut", `:1: exercise 1.20: heading: the kind is "Bug hnut", and must be "Bug hunt" or "Extend"`},
		{"hunt:", "hunt", ":1: exercise 1.20: heading: it needs a kind, a colon and a title"},
		{" The value that changed by itself", "", ":1: exercise 1.20: heading: it needs a title"},
		{"## 1.20", "## Notes\n## 1.20", `:1: heading: "## Notes" is no exercise`},

		{"- Invariant: Only a write changes a value.\n", "", ":1: exercise 1.20: Invariant: it is missing"},
		{"- Invariant:", "- Invarient:", ":8: exercise 1.20: Invarient: there is no such field; did you mean Invariant?"},
		{"- Invariant:", "\n- Invarient:", ":9: exercise 1.20: Invarient: there is no such field; did you mean Invariant?"},
		{"- Time:", "- Points:", ":5: exercise 1.20: Points: there is no such field; the fields are Time, Files"},
		{"- Files", "- Time: 1 hour\n- Files", ":6: exercise 1.20: Time: it is given on line 5 already"},
		{" Only a write changes a value.", "", ":8: exercise 1.20: Invariant: it is empty"},

		{"`engine/read.go`", "engine/read.go", `:6: exercise 1.20: Files: "engine/read.go" needs backquotes`},
		{"`engine/read.go`", "`engine/read.go", ":6: exercise 1.20: Files: a backquote is missing"},
		{"`engine/read.go`", "`engine/raed.go`", ":6: exercise 1.20: Files: there is no file \"engine/raed.go\"; did you mean `engine/read.go`?"},
		{"`engine/read.go`", "`main.go`", ":6: exercise 1.20: Files: a student's main.go would not count"},
		{"`engine/read.go`", "`engine/db.go`", ":6: exercise 1.20: Files: the diff on line 20 changes `engine/read.go`"},

		{test, test + ", TestAgreesWithAMap", `:7: exercise 1.20: Tests: "TestAgreesWithAMap" needs backquotes`},
		{"`engine`, ", "", `:7: exercise 1.20: Tests: "TestTheCallerOwnsWhatGetReturns" comes before any package`},
		{"`engine`", "`engin`", ":7: exercise 1.20: Tests: there is no package \"engin\" with tests; did you mean `engine`?"},
		{"`engine`", "`engine/wal`", "Returns\"; it is in engine, so put `engine` before it"},
		{test, "\n  `TestTheCallerOwnsWhatGetReturn`", ":8: exercise 1.20: Tests: engine has no test \"TestTheCallerOwnsWhatGetReturn\"; did you mean " + test},
		{test, "`TestMain`", "a new test goes in a _test.go file in exercises/testdata/1.20/tests/engine"},

		{">Explanation", ">Hint 2", ":1: exercise 1.20: Explanation: it is missing"},
		{">Explanation", ">Answer", `:15: exercise 1.20: details: the summary "Answer" must begin with Hint or Explanation`},
		{"<details><summary>Hint", "<summary>Hint", ":10: exercise 1.20: details: it must begin like"},
		{"Who else holds the slice that `Get` returns?", "", ":10: exercise 1.20: Hint: it is empty"},
		{"</details>\n<details>", "<details>", ":10: exercise 1.20: Hint: its <details> is never closed"},
		{"</details>\n<details>", "</details>\nGood luck.\n<details>", `:15: exercise 1.20: Hint: "Good luck." follows its </details>`},
		{"- Time", "```text\n\n- Time", ":5: exercise 1.20: code block: it is never closed"},

		{"```diff", "```", ":17: exercise 1.20: Explanation: a bug hunt needs its fix here"},
		{"- Time", "```diff\n@@ engine/read.go\n" + fix + "```\n\n- Time", ":6: exercise 1.20: Explanation: students would be handed this diff"},
		{"@@ engine/read.go", "--- a/engine/read.go", ":19: exercise 1.20: Explanation: the diff must begin with a line such as"},
		{"@@ engine/read.go", "@@ read.go", `:20: exercise 1.20: Explanation: the diff is for "read.go", and there is no such file`},
		{"@@ engine/read.go\n" + fix, "@@ main.go\n-package mine\n+package main\n", ":20: exercise 1.20: Explanation: a student's change to main.go would not count"},
		{"Clone(value)", "Clone(v)", `:20: exercise 1.20: Explanation: the diff fits engine/read.go in 0 places, not one; the lines with + are`},
		{fix, "+return value, nil\n-return bytes.Clone(value), nil\n", "Are + and - the wrong way round?"},
		{fix, "-return nil, nil\n+return nil, err\n", "in 2 places, not one; add lines around it that stay"},
		{fix, "-return value, nil\n", "the diff does not show where it belongs"},
		{fix, " return bytes.Clone(value), nil\n", "the diff changes nothing"},
		{"-return value, nil", "-return value, nil {", ":20: exercise 1.20: Explanation: the diff leaves code that is not Go"},
	}
	for _, m := range mistakes {
		err := Faults(tc.load(t, tc.edited(t, m.right, m.wrong)))
		require.ErrorContains(t, err, m.message, "with %q for %q", m.wrong, m.right)
		require.Regexp(t, `^part1-wal/exercises/README\.md:.*$`, err.Error(), "one mistake is one line")
	}
}

func TestAllMistakesAreReportedAtOnceInTheOrderOfThePage(t *testing.T) {
	tc := newTeacher(t)
	first := tc.edited(t, "`engine/read.go`", "`nowhere.go`", "Invariant", "Invarient", "Clone", "Clown")
	ofPart3 := tc.edited(t, "1.20", "3.20", ", `TestTheCallerOwnsWhatGetReturns`", "")
	err := Faults(tc.load(t, first+tc.section+ofPart3))

	require.Regexp(t, `^.*:6: exercise 1.20: Files: .*
.*:8: exercise 1.20: Invarient: .*
.*:20: exercise 1.20: Explanation: .*
.*:26: exercise 1.20: heading: the exercise on line 1 has this number already.*
.*:51: exercise 3.20: heading: this is the page of part 1, .*$`, err)
}

func TestAFaultyExerciseCannotBeGradedAndLeavesTheNextAlone(t *testing.T) {
	tc := newTeacher(t)
	unclosed := tc.edited(t, "1.20", "1.19", "```\n\n</details>", "")
	all := tc.load(t, unclosed+tc.section)
	require.Len(t, all, 2)

	_, err := all[0].Starter()
	require.ErrorContains(t, err, "exercise 1.19: code block: it is never closed")
	_, err = all[0].Solution()
	require.ErrorContains(t, err, "exercise 1.19: code block: it is never closed")
	_, err = all[1].Starter()
	require.NoError(t, err)
}

func TestAskingForAnExerciseWhoseNumberCannotBeReadPointsToItsHeading(t *testing.T) {
	tc := newTeacher(t)
	_, err := Select(tc.load(t, tc.edited(t, "1.20", "1,20")), "1.20")
	require.ErrorContains(t, err, "README.md:1: heading:")
}

func TestAPageInAnotherEncodingIsRefused(t *testing.T) {
	tc := newTeacher(t)
	require.NoError(t, os.WriteFile(tc.course[0].Path(pageFile), []byte("\xFF\xFE#\x00"), 0o644))
	_, err := Load(tc.course)
	require.ErrorContains(t, err, "save it as UTF-8")
}

func TestAnExtensionNeedsItsThreeFolders(t *testing.T) {
	tc := newTeacher(t)
	const page = "## 1.21 Extension: Has\n" +
		"- Files: `engine/has.go`\n- Tests: `engine`, `TestHas`\n- Invariant: Has agrees with Get.\n" +
		"<details><summary>Explanation</summary>Call Get.</details>\n"
	err := Faults(tc.load(t, page))
	for _, folder := range []string{"starter", "solution", "tests"} {
		require.ErrorContains(t, err, "in exercises/testdata/1.21/"+folder+"/engine\n")
	}

	tc.save(t, chapters.Files{
		"1.21/starter/engine/has.go":    []byte("package engine // a stub\r\n"),
		"1.21/solution/engine/has.go":   []byte("package engine // the answer\r\n"),
		"1.21/tests/engine/has_test.go": []byte("package engine\r\n\r\nfunc TestHas(t *testing.T) {}\r\n"),
	})
	starter, err := tc.load(t, page)[0].Starter()
	require.NoError(t, err)
	require.Equal(t, "package engine // a stub\n", string(starter["engine/has.go"]))
}

func TestAFileThatIsMisplacedOrIsNotGoIsReported(t *testing.T) {
	tc := newTeacher(t)
	tc.save(t, chapters.Files{
		"1.20/tests/a_test.go":           []byte(tc.test),
		"1.20/solution/engine/b_test.go": []byte(tc.test),
		"1.20/tests/engine/c.go":         []byte(tc.test),
		"1.20/tests/engine/d_test.go":    []byte("package engine\n\nfunc {"),
	})
	err := Faults(tc.load(t, tc.section))
	require.ErrorContains(t, err, "tests/a_test.go would be left out")
	require.ErrorContains(t, err, "move it to tests/engine/b_test.go")
	require.ErrorContains(t, err, "c.go is among the tests")
	require.ErrorContains(t, err, "testdata: exercises/testdata/1.20/tests/engine/d_test.go:3:")
}
