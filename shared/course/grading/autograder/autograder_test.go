package autograder

import (
	"archive/zip"
	"bytes"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/grading"
)

var loadSyllabus = sync.OnceValues(func() (grading.Syllabus, error) {
	course, err := chapters.Here()
	if err != nil {
		return grading.Syllabus{}, err
	}
	return grading.LoadSyllabus(course)
})

func rulesFor(t *testing.T, choice grading.Choice) (grading.Syllabus, grading.Rules) {
	t.Helper()
	syllabus, err := loadSyllabus()
	require.NoError(t, err)
	assignment, err := syllabus.Choose(choice)
	require.NoError(t, err)
	return syllabus, grading.Rules{Assignment: assignment, Timeout: 90 * time.Second}
}

func TestTheZipFileIsLaidOutAsGradescopeWantsIt(t *testing.T) {
	syllabus, rules := rulesFor(t, grading.Choice{On: []string{"3a"}})
	rules.Private = grading.PrivateTests{"3a": {"engine/block/x_test.go": []byte("package block")}}
	files, err := Files(syllabus, rules)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "new folder", "a.zip")
	require.NoError(t, Save(path, files))

	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	archive, err := zip.NewReader(bytes.NewReader(saved), int64(len(saved)))
	require.NoError(t, err)
	for name, mode := range map[string]fs.FileMode{
		"setup.sh":                        0o755,
		"run_autograder":                  0o755,
		"course/shared/course/main.go":    0o644,
		"tests/3a/engine/block/x_test.go": 0o644,
	} {
		info, err := fs.Stat(archive, name)
		require.NoError(t, err)
		require.Equal(t, mode, info.Mode(), name)
		text, err := fs.ReadFile(archive, name)
		require.NoError(t, err)
		require.Equal(t, files[name], text, name)
	}
	require.Regexp(t, `^#!/usr/bin/env bash\n[^\r]+$`, string(files["run_autograder"]))
	require.Contains(t, string(files["setup.sh"]), syllabus.Version)
}

func TestTheCourseKeepsItsVersionAndLeavesStrayFilesBehind(t *testing.T) {
	// The copy in an installed tool has less than a checkout has.
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, terrace.Sources))
	const own = "part1-wal/exercises/testdata/mine/tests/engine/testdata/log.bin"
	stray := chapters.Files{
		".git/config":                               nil,
		"participants.txt":                          nil,
		"class/alice/engine/db.go":                  nil,
		"part1-wal/alice/engine/db.go":              nil,
		"part1-wal/engine/.data/notes.txt":          nil,
		"part1-wal/engine/engine.test":              nil,
		"shared/course/gradebook.csv":               nil,
		"shared/web/_browser/node_modules/x/doc.go": nil,
	}
	require.NoError(t, stray.WriteTo(root))
	require.NoError(t, chapters.Files{own: nil}.WriteTo(root))
	course, err := chapters.Load(root)
	require.NoError(t, err)

	files, err := courseFiles(course)
	require.NoError(t, err)
	require.Contains(t, files.Names(), own)
	require.Contains(t, files.Names(), "shared/course/track/workspace.md", "the tool embeds it")
	for name := range stray {
		require.NotContains(t, files.Names(), name)
	}

	unpacked := t.TempDir()
	require.NoError(t, files.WriteTo(unpacked))
	require.Equal(t, versionAt(t, root), versionAt(t, unpacked))
}

func versionAt(t *testing.T, root string) string {
	t.Helper()
	course, err := chapters.Load(root)
	require.NoError(t, err)
	digest, err := course.Version()
	require.NoError(t, err)
	return digest
}

func TestOnlyAnAutograderIsEverReplaced(t *testing.T) {
	dir := t.TempDir()
	ours := filepath.Join(dir, "ours.ZIP")
	require.NoError(t, Save(ours, chapters.Files{"setup.sh": []byte("old")}))
	require.NoError(t, Save(ours, chapters.Files{"setup.sh": []byte("new")}))

	emptyZip := append([]byte("PK\x05\x06"), make([]byte, 18)...)
	others := chapters.Files{"class.zip": emptyZip, "text.zip": []byte("notes"), "folder.zip/a": []byte("a")}
	require.NoError(t, others.WriteTo(dir))
	for _, name := range []string{"class.zip", "text.zip", "folder.zip"} {
		require.ErrorContains(t, Save(filepath.Join(dir, name), nil), "choose another name")
	}
	after, err := chapters.ReadFiles(dir, others.Names()...)
	require.NoError(t, err)
	require.Equal(t, others, after)
}

func TestTheToolchainIsNewEnoughForTheCourse(t *testing.T) {
	goMod, err := terrace.Sources.ReadFile("go.mod")
	require.NoError(t, err)
	needed := regexp.MustCompile(`(?m)^go (\S+)`).FindSubmatch(goMod)[1]
	require.GreaterOrEqual(t, version.Compare(toolchain, "go"+string(needed)), 0)
}
