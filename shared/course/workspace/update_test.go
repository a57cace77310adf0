package workspace

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/workspace/journal"
)

const (
	stubOfHalf = "\nfunc Half(n int) int {\n\tpanic(\"step 1a: write Half\")\n}\n"
	halfTest   = "engine/half_test.go"
)

// versionWithHalf adds a function and its test to step 1a.
func versionWithHalf() Update {
	pack := smallPack()
	pack[0].Changes[source] = []byte(givenIn1a + stubOfHalf)
	pack[0].Changes[halfTest] = []byte("package engine\n\nimport \"testing\"\n\nfunc TestHalf(t *testing.T) { Half(2) }\n")
	pack[1].Changes[source] = []byte(givenIn1b + stubOfHalf)
	return Update{Version: "0123456789ab", Pack: pack}
}

// versionWithSignature gives Double other parameters in step 1a.
func versionWithSignature(parameters string) Update {
	pack := smallPack()
	pack[0].Changes[source] = []byte(strings.Replace(givenIn1a, "n int", parameters, 1))
	return Update{Version: "0123456789ab", Pack: pack}
}

func TestAnUpdateKeepsTheWorkAndTellsWhatIsNewInAStepThatWasPassed(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return mine()\n}\n\nfunc mine() int {\n\treturn 1234")
	_, err := w.OpenNext()
	require.NoError(t, err)
	before := w.read(t, source)

	updated, err := w.reopen(t).Update(versionWithHalf())
	require.NoError(t, err)
	require.Equal(t, []gosource.Func{{File: halfTest, Name: "TestHalf"}}, updated.News.NewTests)
	require.Equal(t, []gosource.Func{{File: source, Name: "Half"}}, updated.News.ToWriteEarlier)
	require.Equal(t, before, w.read(t, updated.Kept+"/"+source))

	files := w.files(t)
	record, err := ReadRecord(files)
	require.NoError(t, err)
	require.Equal(t, "0123456789ab", record.Version)
	require.Contains(t, record.Pack.GivenAt("1a"), halfTest)
	for _, code := range []chapters.Files{files, record.Previous} {
		require.Contains(t, string(code[source]), "\treturn 1234\n")
		require.Contains(t, string(code[source]), stubOfHalf)
	}

	again, err := w.reopen(t).Update(versionWithHalf())
	require.NoError(t, err)
	require.False(t, again.Changed)
	require.Equal(t, files, w.files(t))
}

func TestAnUpdateSetsABodyAsideOnlyIfItHasBrokenIt(t *testing.T) {
	t.Parallel()
	cases := []struct{ body, parameters, want string }{
		{"return n + n", "x int", "(n int) int {\n\treturn n + n\n}"},
		{"return n + n", "n int64", "\t// return n + n\n"},
		{"return unfinished", "n int64", "(n int64) int {\n\treturn unfinished\n}"},
	}
	for _, c := range cases {
		w := newWorkspace(t, c.body)
		_, err := w.Update(versionWithSignature(c.parameters))
		require.NoError(t, err)
		require.Contains(t, w.read(t, source), c.want)
	}
}

func TestAnUpdateRenewsOurCodeForTheStepsBeforeTheFirstUnlessItWasEdited(t *testing.T) {
	t.Parallel()
	const ourHalf = "\nfunc Half(n int) int {\n\treturn n / 2\n}\n"
	ours := func(double, more string) chapters.Files {
		return chapters.Files{source: []byte(strings.Replace(givenIn1a, stubOfDouble, double, 1) + more)}
	}
	module := chapters.Files{"go.mod": []byte("module example.com/mydb\n\ngo 1.26\n")}

	for mine, want := range map[string]string{"return 1": "return 2", "return 7": "return 7"} {
		w, _, err := Create(t.TempDir(), Seed{Pack: smallPack(), Step: "1b", Module: module, Code: ours("return 1", "")})
		require.NoError(t, err)
		w.edit(t, source, "return 1", mine)

		u := versionWithHalf()
		u.Code = ours("return 2", ourHalf)
		updated, err := w.Update(u)
		require.NoError(t, err)
		require.Empty(t, updated.News.ToWriteEarlier)
		require.Contains(t, w.read(t, source), want)
		require.Contains(t, w.read(t, source), ourHalf)
	}
}

func TestAnUpdateChangesNothingIfItCannotGoOn(t *testing.T) {
	t.Parallel()
	cases := []struct {
		body   string
		update Update
		cause  string
	}{
		{"return n\n}\n\nfunc Half() {", versionWithHalf(), "the update needs the name Half"},
		{"return n +", versionWithHalf(), "engine/times.go:5:1"},
		{"return n", Update{Pack: smallPack()[1:]}, "has no step 1a"},
	}
	for _, c := range cases {
		w := newWorkspace(t, c.body)
		before := w.files(t)

		_, err := w.Update(c.update)
		require.ErrorContains(t, err, c.cause)
		require.Equal(t, before, w.files(t))
	}
}

func TestAnInterruptedUpdateIsFinishedByTheNextCommand(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "return 1234")
	obstacle := journal.TemporaryFor(w.path(halfTest))
	require.NoError(t, os.Mkdir(obstacle, 0o755))
	_, err := w.Update(versionWithHalf())
	require.Error(t, err)
	require.NoError(t, os.Remove(obstacle))

	w.reopen(t)
	require.FileExists(t, w.path(halfTest))
	require.Contains(t, w.read(t, source), "return 1234")
	require.Contains(t, w.read(t, source), stubOfHalf)
}
