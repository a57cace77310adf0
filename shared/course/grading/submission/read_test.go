package submission

import (
	"archive/zip"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

func TestAWorkspaceIsFoundHoweverItIsWrapped(t *testing.T) {
	work := track("alice")
	nested := under("mydb/", work)
	forms := map[string]chapters.Files{
		"at the top":             work,
		"three folders down":     under("a b/Zoë, [1]/mydb/", work),
		"zipped from inside":     zipped(t, "upload.zip", work),
		"zipped with its folder": zipped(t, "upload.ZIP", nested),
		"a zip in a zip":         zipped(t, "outer.zip", zipped(t, "files/inner.zip", nested)),
		"a zip stored in a zip":  zippedWith(t, "outer.zip", zipped(t, "inner.zip", nested), store),
		"a folder named as zip":  under("mydb.zip/", work),
		"names that begin ./":    zipped(t, "a.zip", together(under("./", work), file("./", ""), file("/", ""))),
		"beside its own zip":     together(nested, zipped(t, "upload.zip", nested)),
		"named as an exercise":   under("ex3.4/", work),
		"by Explorer":            zipped(t, "a.zip", under("M\x81ller/", work)),
		"by Finder": zipped(t, "Archive.zip", together(
			nested, file("mydb/", ""), file("mydb/engine/", ""), file("mydb/.DS_Store", ""),
			under("__MACOSX/mydb/", track("Finder")), file("mydb/engine/._db.go", ""),
		)),
		"by PowerShell 5": zippedWith(t, "a.zip", together(nested, file("mydb/engine/", "")), func(h *zip.FileHeader) {
			h.Name = strings.ReplaceAll(h.Name, "/", `\`)
		}),
	}
	for name, files := range forms {
		t.Run(name, func(t *testing.T) {
			t.Setenv("GODEBUG", "zipinsecurepath=0")
			got, err := readFiles(t, files)
			requireTrackBy(t, "alice", got, err)
			require.Empty(t, got.Exercises)
			require.Empty(t, got.Notes)
		})
	}
}

func TestOnlyWhatGradingNeedsIsRead(t *testing.T) {
	want := together(without(track("alice"), "go.mod"), chapters.Files{
		"main.go":                       {},
		"engine/db_test.go":             code("alice"),
		"util/util.go":                  code("alice"),
		"_course/VERSION":               []byte("abc\n"),
		"_course/starter.json.gz":       []byte("not\r\ntext"),
		"_course/previous/engine/db.go": code("alice"),
	})
	handedIn := together(want, file("other/go.mod", ""))
	for _, name := range []string{
		"README.md", "engine/_old.go", "engine/.db.go", "engine/testdata/a.go", "_old/a.go", "vendor/a/a.go",
		".git/a.go", ".attempts/a.go", ".data/a.go", "other/a.go", "db/000001.sst",
		"_course/attempts/1a/a.go", "_course/shared/vfs/a.go", "_course/passed", "_course/previous/notes.txt",
	} {
		handedIn[name] = code("nobody")
	}
	handedIn["engine/db.go"] = []byte("package engine // by alice\r\n")

	for _, files := range []chapters.Files{handedIn, zipped(t, "a.zip", handedIn)} {
		work, err := readFiles(t, files)
		require.NoError(t, err)
		require.Equal(t, want, work.Track)
		require.NotNil(t, work.Track["main.go"], "an empty file must not look deleted")
	}
}

func TestAnExerciseIsKnownByItsHeadingOrElseByItsName(t *testing.T) {
	whole := exercise("3.4", "alice")
	bare := without(exercise("3.4", "alice"), "EXERCISE.md")
	forms := map[string]chapters.Files{
		"in its workspace":          together(under("exs/ex3.4/", whole), file("exs/shared/vfs/a.go", "")),
		"renamed":                   under("homework/", whole),
		"renamed as another":        under("ex3.5/", whole),
		"zipped without its folder": zipped(t, "upload.zip", whole),
		"saved by Notepad":          together(bare, file("exercise.md", "\uFEFF# 3.4 Bug hunt: Back\r\n")),
		"with no description":       under("EX3.4/", bare),
		"known by the zip's name":   zipped(t, "ex3.4.zip", bare),
		"in a folder of its name":   under("ex3.4/ex3.4/", whole),
		"beside old attempts":       together(under("ex3.4/", whole), under(".attempts/ex3.4-1/", exercise("3.4", "old"))),
	}
	for name, files := range forms {
		t.Run(name, func(t *testing.T) {
			work, err := readFiles(t, files)
			require.NoError(t, err)
			require.Nil(t, work.Track)
			require.Equal(t, map[string]chapters.Files{"3.4": bare}, work.Exercises)
		})
	}
}

func TestThePathItselfMayBeAnExercise(t *testing.T) {
	inFolderWith(t, file("ex3.4/engine/db.go", ""), file("ex3.4/_course/VERSION", "abc"))
	t.Chdir("ex3.4")
	work, err := read(".")
	require.NoError(t, err)
	require.Equal(t, []string{"_course/VERSION", "engine/db.go"}, work.Exercises["3.4"].Names())
}

func TestTheTrackAndExercisesMayComeTogether(t *testing.T) {
	for _, prefix := range []string{"exs/", "mydb/exs/", "mydb/"} {
		work, err := readFiles(t,
			under("mydb/", track("alice")),
			under(prefix+"ex1.3/", exercise("1.3", "one")),
			under(prefix+"ex3.10/", exercise("3.10", "two")),
		)
		requireTrackBy(t, "alice", work, err)
		require.Equal(t, code("one"), work.Exercises["1.3"]["engine/db.go"])
		require.Equal(t, code("two"), work.Exercises["3.10"]["engine/db.go"])
	}
}

func checkoutFiles() chapters.Files {
	return together(file("shared/vfs/a.go", ""), under("part1-wal/exercises/a/", exercise("1.9", "us")))
}

func TestAWorkspaceIsFoundBesideInsideAndAroundACheckout(t *testing.T) {
	for _, prefix := range []string{"terrace/", "", "mydb/terrace/"} {
		work, err := readFiles(t, under("mydb/", track("alice")), under(prefix, checkoutFiles()))
		requireTrackBy(t, "alice", work, err)
		require.Empty(t, work.Exercises)
	}
}

func TestDifferentCopiesAreBothNamed(t *testing.T) {
	_, err := readFiles(t, under("mydb/", track("new")), zipped(t, "old.zip", under("mydb/", track("old"))))
	require.ErrorContains(t, err, `"mydb" and "old.zip/mydb" are different workspaces`)

	_, err = readFiles(t, under("ex3.4/", exercise("3.4", "new")), under("ex3.4 copy/", exercise("3.4", "old")))
	require.ErrorContains(t, err, `"ex3.4" and "ex3.4 copy" are different copies of exercise 3.4`)
}

func TestWithNothingToGradeTheErrorSaysWhatIsThere(t *testing.T) {
	lost := without(track("alice"), "_course/progress.json", "_course/track.json.gz")
	cases := map[string]chapters.Files{
		"there is no folder with _course":                    file("report.pdf", ""),
		`"mydb" was handed in without _course`:               under("mydb/", lost),
		`"alice" was handed in without _course/progress`:     without(track("alice"), "_course/progress.json", "go.mod"),
		`"alice" has an engine, but no _course`:              file("engine/db.go", ""),
		`"ex3.4" has no folder engine`:                       file("ex3.4/db.go", ""),
		`"work.tar.gz" is a .tar.gz archive`:                 file("work.tar.gz", ""),
		`"terrace" is a copy of the course`:                  under("terrace/", checkoutFiles()),
		`"_mydb" was passed over, as its name begins with _`: under("_mydb/", track("alice")),
	}
	for want, files := range cases {
		_, err := readFiles(t, files)
		require.ErrorIs(t, err, ErrNoWorkspace)
		require.ErrorContains(t, err, want)
	}
}

func TestATrackWithoutItsRecordsIsNotHiddenByExercises(t *testing.T) {
	lost := under("lost/", without(track("old"), "_course/progress.json"))
	_, err := readFiles(t, lost, under("ex3.4/", exercise("3.4", "alice")))
	require.ErrorContains(t, err, `"lost" was handed in without _course`)

	work, err := readFiles(t, lost, under("mydb/", track("alice")))
	requireTrackBy(t, "alice", work, err)
	require.Len(t, work.Notes, 1)
}

func TestAWorkspaceWithAnEmptyEngineIsNotGraded(t *testing.T) {
	hollow := together(without(exercise("3.4", ""), "engine/db.go"), file("engine/", ""), file("main.go", ""))
	_, err := readFiles(t, zipped(t, "a.zip", under("ex3.4/", hollow)))
	require.ErrorContains(t, err, `"a.zip/ex3.4" has no code in engine`)
}

func TestAPathThatIsGoneIsAnError(t *testing.T) {
	inFolderWith(t, zipped(t, "class.zip", under("alice/", track("alice"))))
	for _, path := range []string{"bob", "class.zip/bob"} {
		_, err := read(path)
		require.ErrorIs(t, err, fs.ErrNotExist)
		require.ErrorContains(t, err, `"bob" cannot be read`)
	}
}

func TestCodeBehindALinkIsAnError(t *testing.T) {
	for _, name := range []string{"engine", "engine/block", "engine/more.go", "_course", "_course/previous", "util", "ex3.4"} {
		t.Run(name, func(t *testing.T) {
			importer := file("main.go", `import "example.com/mydb/util"`)
			inFolderWith(t, under("alice/", together(track("alice"), importer)), under("bob/", track("bob")))
			require.NoError(t, os.RemoveAll("alice/"+name))
			link(t, "alice/"+name, "bob")

			_, err := read("alice")
			require.ErrorIs(t, err, errLink)
			require.ErrorContains(t, err, quote(name))
		})
	}
}

func TestALinkInAZipIsNotTakenForCode(t *testing.T) {
	_, err := readFiles(t, zippedWith(t, "a.zip", track("alice"), func(h *zip.FileHeader) {
		if h.Name == "engine/db.go" {
			h.SetMode(fs.ModeSymlink)
		}
	}))
	require.ErrorIs(t, err, errLink)
}

func TestOtherLinksGetANoteAndThePathItselfMayBeOne(t *testing.T) {
	inFolderWith(t, under("alice/mydb/", track("alice")), under("bob/", track("bob")))
	link(t, "alice/friend", "bob")
	link(t, "alice/mydb/data", "bob")
	link(t, "latest", "alice")

	work, err := read("latest")
	requireTrackBy(t, "alice", work, err)
	want := []string{`"friend" is a link, and was not followed`, `"mydb/data" is a link, and was not followed`}
	require.Equal(t, want, work.Notes)
}
