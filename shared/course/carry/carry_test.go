package carry_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
)

const stubOfGet = `
// Get gets.
func Get(key string) int {
	panic("step 1a: write Get")
}
`

func TestTheLearnersBodyGoesOnUnderTheNewSignature(t *testing.T) {
	notes := story{
		old: stubOfGet,
		mine: `
			import "strings"

			// Get gets.
			func Get(key string) int {
				// I count.
				return strings.Count(key, helper())
			}

			// helper is mine.
			func helper() string { return "a" }`,
		next: `
			import "io"

			// Get gets, from r.
			func Get(r io.Reader, key string) int {
				panic("step 1a: write Get")
			}

			func Put() {
				panic("step 1b: write Put")
			}`,
	}.endsIn(t, `
		import (
			"io"
			"strings"
		)

		// Get gets, from r.
		func Get(r io.Reader, key string) int {
			// I count.
			return strings.Count(key, helper())
		}

		func Put() {
			panic("step 1b: write Put")
		}

		// helper is mine.
		func helper() string { return "a" }`)
	require.Empty(t, notes)
}

func TestTheLearnersFieldsAndTheirCommentsStay(t *testing.T) {
	story{
		old: "type DB struct {\na int\ngone int\nb int\n}",
		mine: `type DB struct {
			a int // my note
			// cache is mine.
			cache map[string]int
			gone int
			b int
		}`,
		next: "type DB struct {\na int64\nb int\nsomethingLonger bool // ours\n}",
	}.endsIn(t, `type DB struct {
		a int64 // my note
		// cache is mine.
		cache map[string]int
		b int
		somethingLonger bool // ours
	}`)
}

func TestAGroupIsTheSameGroupWhateverComesFirstInIt(t *testing.T) {
	story{
		old:  "const (\na = 1\nb = 2\n)",
		mine: "const (\nmine = 7\na = 1\nb = 2\n)",
		next: "const (\nours = 0\na = 1\nb = 3\n)",
	}.endsIn(t, "const (\nmine = 7\nours = 0\na = 1\nb = 3\n)")
}

func TestCommentsOfBothSidesSurvive(t *testing.T) {
	story{
		old:  "// Package p is.\npackage p\n\n// A is.\nconst A = 1\n",
		mine: "// Package p is mine.\npackage p\n\n// Loose.\n\n// A is, I think.\nconst A = 1\n\n// The end.\n",
		next: "// Package p is ours.\npackage p\n\n// A is two.\nconst A = 2\n",
	}.endsIn(t, "// Package p is mine.\n// Package p is ours.\npackage p\n\n// Loose.\n\n// A is, I think.\n// A is two.\nconst A = 2\n\n// The end.\n")
}

func TestAnEditOfAGivenFunctionIsMergedWithOurs(t *testing.T) {
	story{
		old:  "func open() {\na()\nb()\nc()\n}",
		mine: "func open() {\nmine()\na()\nb()\nc()\n}",
		next: "func open() {\na()\nb()\nours()\n}",
	}.endsIn(t, "func open() {\nmine()\na()\nb()\nours()\n}")
}

func TestAnEditThatClashesWithOursIsKeptAsAComment(t *testing.T) {
	notes := story{
		old:  "\nfunc open() {\na()\n}",
		mine: "\nfunc open() {\nmine()\n}",
		next: "\nfunc open() {\nours()\n}",
	}.endsIn(t, "\n// This was your version before step 1b.\n//\n// func open() {\n// \tmine()\n// }\n\nfunc open() {\nours()\n}")
	require.Len(t, notes, 1)
	require.Contains(t, notes[0], "open")
}

func TestARetiredFunctionStaysAsACommentUnlessItIsOurs(t *testing.T) {
	s := story{
		old:  stubOfGet + "\nconst A = 1",
		mine: "\n// Get gets.\nfunc Get(key string) int {\nreturn 7\n}\n\nconst A = 1",
		next: "\nconst A = 1",
	}
	const comment = "\n// This is not needed from step 1b on. Delete it when you have no more use for it.\n//\n"
	notes := s.endsIn(t, comment+"// // Get gets.\n// func Get(key string) int {\n// \treturn 7\n// }\n\nconst A = 1")
	require.Len(t, notes, 1)

	move := s.move(t)
	move.Ours = []string{carry.Fingerprint("{\n\treturn 7\n}")}
	result, err := move.Make(oneFile(t, s.mine))
	require.NoError(t, err)
	require.Equal(t, oneFile(t, s.next), result.Files)
	require.Contains(t, result.Notes[0], "has been removed")
}

func TestAFunctionThatMovesTakesItsBodyAndImportsAlong(t *testing.T) {
	const written = "\nimport \"strings\"\n\n// Get gets.\nfunc Get(key string) int {\nreturn strings.Count(key, key)\n}"
	move := carry.Move{Step: "1b", Old: oneFile(t, stubOfGet), Next: chapters.Files{"p/b.go": goFile(t, stubOfGet)}}

	result, err := move.Make(oneFile(t, written))
	require.NoError(t, err)
	require.Equal(t, []string{"p/b.go"}, result.Files.Names())
	require.Equal(t, string(goFile(t, written)), string(result.Files["p/b.go"]))
}

func TestAFunctionStaysWhereTheLearnerHasPutIt(t *testing.T) {
	move := story{old: stubOfGet + "\nconst A = 1", next: stubOfGet + "\nconst A = 2"}.move(t)
	mine := oneFile(t, "\nconst A = 1")
	mine["p/mine.go"] = []byte("package p\n\n// Get gets.\nfunc Get(key string) int {   return 7 }")

	result, err := move.Make(mine)
	require.NoError(t, err)
	require.Equal(t, mine.With(oneFile(t, "\nconst A = 2")), result.Files, "a file that needs no change is not even formatted")
}

func TestWhatWasDeletedComesBack(t *testing.T) {
	notes := story{
		old:  "\nconst A = 1\n" + stubOfGet,
		mine: "\nconst A = 1\n",
		next: "\nconst A = 1\n" + stubOfGet,
	}.endsIn(t, "\nconst A = 1\n"+stubOfGet)
	require.Len(t, notes, 1)
}

func TestALearnersFileSharesItsNameWithANewOne(t *testing.T) {
	move := carry.Move{Step: "1b", Next: oneFile(t, "// Package p is.\npackage p\n\nconst Ours = 1")}
	result, err := move.Make(oneFile(t, "// My file.\npackage p\n\nconst Mine = 1"))
	require.NoError(t, err)
	want := goFile(t, "// My file.\n// Package p is.\npackage p\n\nconst Ours = 1\n\nconst Mine = 1")
	require.Equal(t, string(want), string(result.Files["p/a.go"]))
}

func TestOtherFilesAreTakenWhole(t *testing.T) {
	move := carry.Move{
		Step: "1b",
		Old:  chapters.Files{"notes.md": []byte("1"), "changed.txt": []byte("1"), "gone.txt": []byte("1")},
		Next: chapters.Files{"notes.md": []byte("1"), "changed.txt": []byte("2"), "new.txt": []byte("2")},
	}
	result, err := move.Make(move.Old.With(chapters.Files{"notes.md": []byte("mine")}))
	require.NoError(t, err)
	require.Equal(t, move.Next.With(chapters.Files{"notes.md": []byte("mine")}), result.Files)

	require.ErrorContains(t, move.Check(chapters.Files{"new.txt": []byte("mine")}), "new.txt: step 1b brings a file of this name")
}

func TestCheckNamesWhatStandsInTheWay(t *testing.T) {
	const db = "type DB struct {\na int\n}\n"
	obstacles := map[string]story{
		"Get was given as":     {stubOfGet, "func Get(key []byte) int { return 0 }", stubOfGet},
		"DB.a was given as":    {db, "type DB struct {\na int64\n}", db},
		"needs the name Put":   {db, db + "func Put() {}", db + "func Put() {}"},
		"needs the name DB.b":  {db, "type DB struct {\na int\nb int\n}", db + "func (DB) b() {}"},
		"needs the name table": {db, db + "var table int", "import \"x/table\"\n" + db + "var _ table.T"},
	}
	for want, s := range obstacles {
		require.ErrorContains(t, s.move(t).Check(oneFile(t, s.mine)), want)
	}

	twice := oneFile(t, stubOfGet).With(chapters.Files{"p/mine_test.go": goFile(t, "func Get() {}")})
	err := story{old: stubOfGet, next: stubOfGet}.move(t).Check(twice)
	require.EqualError(t, err, "Get is declared both in p/a.go and in p/mine_test.go; rename yours")

	renamed := story{stubOfGet, "func Get(k string) (n int) { return 0 }", stubOfGet}
	require.NoError(t, renamed.move(t).Check(oneFile(t, renamed.mine)), "the names of parameters are the learner's")
}
