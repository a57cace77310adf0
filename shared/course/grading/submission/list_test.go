package submission

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

// class returns what a teacher may find in a folder of submissions.
func class(t *testing.T) chapters.Files {
	return together(
		under("Lee, Zoë [late]/mydb/", track("Lee, Zoë [late]")),
		zipped(t, "alice.ZIP", track("alice")),
		zipped(t, "bob/upload.zip", under("mydb/", track("bob"))),
		file("carol.tar.gz", ""),
		file("dave/report.pdf", ""),
		file("notes.txt", ""),
		file(".git/HEAD", ""),
		file("__MACOSX/._alice.ZIP", ""),
	)
}

var classNames = []string{"Lee, Zoë [late]", "alice", "bob", "carol", "dave"}

func TestAPatternGivesWhatTheShellWouldHave(t *testing.T) {
	inFolderWith(t, under("class [1]/", class(t)), under("class 1/eve/", track("eve")))
	var expanded []string
	for _, name := range []string{"Lee, Zoë [late]", "__MACOSX", "alice.ZIP", "bob", "carol.tar.gz", "dave", "notes.txt"} {
		expanded = append(expanded, "class [1]/"+name)
	}
	want, wantNotes, err := List(expanded)
	require.NoError(t, err)

	got, notes, err := List([]string{"class [1]/*"})
	require.NoError(t, err)
	require.Equal(t, want, got)
	require.Equal(t, wantNotes, notes)
	require.Len(t, notes, 2)
	require.Contains(t, notes[1], `notes.txt" was passed over`)

	names, _ := list(t, "class [1]/*/")
	require.Equal(t, []string{"Lee, Zoë [late]", "bob", "dave"}, names)
	names, _ = list(t, "class [1]/???", "class [1]/*/mydb")
	require.Equal(t, []string{"bob", "mydb"}, names)
}

func TestAWholeClassMayBeGivenAsOneFolderOrZip(t *testing.T) {
	forms := map[string]chapters.Files{
		"class":       under("class/", class(t)),
		"class.zip":   zipped(t, "class.zip", class(t)),
		"wrapped.zip": zipped(t, "wrapped.zip", under("export/", class(t))),
		"downloads":   zipped(t, "downloads/class.zip", class(t)),
	}
	for path, files := range forms {
		t.Run(path, func(t *testing.T) {
			inFolderWith(t, files)
			names, notes := list(t, path)
			require.Equal(t, classNames, names)
			require.Contains(t, notes, "is taken as a class")

			students, _, err := List([]string{path})
			require.NoError(t, err)
			for _, student := range students[:3] {
				work, err := student.Read()
				requireTrackBy(t, student.Name, work, err)
			}
			_, err = students[3].Read()
			require.ErrorContains(t, err, "only zip files are read")
			_, err = students[4].Read()
			require.ErrorIs(t, err, ErrNoWorkspace)
		})
	}
}

func TestStudentsWithTheSameCodeAreStillAClass(t *testing.T) {
	starter := under("ex3.4/", exercise("3.4", "us"))
	inFolderWith(t, under("class/ann/", starter), under("class/anna/", starter))
	names, _ := list(t, "class")
	require.Equal(t, []string{"ann", "anna"}, names)
}

func TestOneStudentsFoldersAreNotTakenForAClass(t *testing.T) {
	mydb := under("mydb/", track("alice"))
	ex := under("ex3.4/", exercise("3.4", "alice"))
	forms := map[string]chapters.Files{
		"both kinds":           together(mydb, under("exs/", ex)),
		"a zip and its folder": together(mydb, zipped(t, "final.zip", mydb)),
		"old copies":           together(mydb, under("mydb (1)/", track("old")), under("mydb-old/", track("older"))),
		"a saved exercise":     together(ex, under("backup/", ex)),
		"a module":             together(file("go.mod", ""), under("a/", ex), under("b/", ex)),
	}
	for name, files := range forms {
		inFolderWith(t, under("alice/", files))
		names, _ := list(t, "alice")
		require.Equal(t, []string{"alice"}, names, name)
	}
}

func TestOneOfTwoCopiesInAZipFileCanBeNamed(t *testing.T) {
	inFolderWith(t, zipped(t, "alice.zip", together(under("mydb/", track("old")), under("mydb-2/", track("new")))))
	copyPath := filepath.Join("alice.zip", "mydb-2")
	_, err := read("alice.zip")
	require.ErrorContains(t, err, `"mydb" and "mydb-2" are different`)

	students, _, err := List([]string{copyPath})
	require.NoError(t, err)
	work, err := students[0].Read()
	requireTrackBy(t, "new", work, err)
}

func TestAMistypedArgumentStopsTheList(t *testing.T) {
	inFolderWith(t, class(t))
	cases := map[string][]string{
		`there is no folder or zip file "bib"`: {"bob", "bib"},
		`nothing matches "*.7z"`:               {"bob", "*.7z"},
		`"notes.txt" was passed over`:          {"notes.txt"},
		"an empty argument":                    {""},
		"name at least one":                    nil,
	}
	for want, arguments := range cases {
		_, _, err := List(arguments)
		require.ErrorContains(t, err, want)
	}
}

func TestAPathCountsOnceHoweverItIsWritten(t *testing.T) {
	inFolderWith(t, under("alice/", track("alice")))
	t.Chdir("alice")
	absolute, err := filepath.Abs(".")
	require.NoError(t, err)

	names, notes := list(t, ".", "./", "../alice/", absolute, "../a*")
	require.Equal(t, []string{"alice"}, names)
	require.Contains(t, notes, "on the list already")
}

func TestAnArchiveBesideItsFolderIsOneStudentUnlessTheyDiffer(t *testing.T) {
	inFolderWith(t,
		under("alice/", track("alice")), zipped(t, "alice.zip", track("alice")),
		under("bob/", track("bob")), file("bob.rar", ""),
		under("carol/", track("old")), zipped(t, "carol.zip", track("new")),
	)
	names, _ := list(t, "*")
	require.Equal(t, []string{"alice", "bob", "carol", "carol.zip"}, names)
}

func TestNamesThatCollideUseThePartsThatDiffer(t *testing.T) {
	cases := []struct{ paths, want []string }{
		{[]string{"c/alice/mydb", "c/bob/mydb"}, []string{"alice", "bob"}},
		{[]string{"c/alice/w/mydb", "c/bob/w/mydb", "c/eve/w/final"}, []string{"alice", "bob", "eve"}},
		{[]string{"c/alice/mydb", "c/bob/MyDB", "carol"}, []string{"alice", "bob", "carol"}},
		{[]string{"mon/kim", "mon/lee", "tue/kim"}, []string{"mon-kim", "lee", "tue-kim"}},
		{[]string{"a-b/c/x", "a/B-c/x"}, []string{"a-b-c", "a-B-c (2)"}},
	}
	for _, c := range cases {
		inFolderWith(t)
		for _, path := range c.paths {
			require.NoError(t, track("someone").WriteTo(path))
		}
		names, _ := list(t, c.paths...)
		require.Equal(t, c.want, names)
	}
}

func TestALinkInAClassFolderIsFollowedOnlyIfItIsNamed(t *testing.T) {
	inFolderWith(t, under("class/", class(t)), under("elsewhere/", track("eve")))
	link(t, "class/eve", "elsewhere")

	names, notes := list(t, "class")
	require.Equal(t, classNames, names)
	require.Contains(t, notes, "it is a link")

	names, _ = list(t, "class/*")
	require.Contains(t, names, "eve")
}
