package submission

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

// track returns a small workspace of the track. Its engine's code has the author's name.
func track(author string) chapters.Files {
	return chapters.Files{
		"go.mod":                []byte(`replace example.com/terrace => "./_course"`),
		"engine/db.go":          code(author),
		"_course/progress.json": []byte(`{"Step": "1a"}`),
		"_course/track.json.gz": []byte("pack"),
	}
}

// exercise returns what is in the folder of an exercise.
func exercise(id, author string) chapters.Files {
	return chapters.Files{
		"EXERCISE.md":  []byte("# " + id + " Bug hunt: Back from the dead\n"),
		"engine/db.go": code(author),
	}
}

func code(author string) []byte {
	return []byte("package engine // by " + author + "\n")
}

func file(name, text string) chapters.Files {
	return chapters.Files{name: []byte(text)}
}

// under puts a prefix, such as "mydb/", before each name.
func under(prefix string, files chapters.Files) chapters.Files {
	moved := chapters.Files{}
	for name, text := range files {
		moved[prefix+name] = text
	}
	return moved
}

func together(parts ...chapters.Files) chapters.Files {
	all := chapters.Files{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

func without(files chapters.Files, names ...string) chapters.Files {
	for _, name := range names {
		delete(files, name)
	}
	return files
}

// zipped returns one zip file that holds the files, and has no items for folders.
func zipped(t *testing.T, name string, files chapters.Files) chapters.Files {
	return zippedWith(t, name, files, func(*zip.FileHeader) {})
}

// zippedWith lets the test change each member's header.
func zippedWith(t *testing.T, name string, files chapters.Files, change func(*zip.FileHeader)) chapters.Files {
	t.Helper()
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	for _, member := range files.Names() {
		header := &zip.FileHeader{Name: member, Method: zip.Deflate}
		change(header)
		out, err := writer.CreateHeader(header)
		require.NoError(t, err)
		_, err = out.Write(files[member])
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	return chapters.Files{name: content.Bytes()}
}

func store(header *zip.FileHeader) {
	header.Method = zip.Store
}

func encrypt(header *zip.FileHeader) {
	header.Flags |= encryptedFlag
}

// inFolderWith moves the test to a new folder that has the files.
func inFolderWith(t *testing.T, parts ...chapters.Files) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, together(parts...).WriteTo("."))
}

// readFiles reads a submission that is a folder with the files.
func readFiles(t *testing.T, parts ...chapters.Files) (Work, error) {
	t.Helper()
	inFolderWith(t, under("alice/", together(parts...)))
	return read("alice")
}

func read(path string) (Work, error) {
	return Submission{Path: path}.Read()
}

func link(t *testing.T, name, target string) {
	t.Helper()
	target, err := filepath.Abs(target)
	require.NoError(t, err)
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("this account cannot make links: %v", err)
	}
	if _, err := os.Readlink(name); err != nil {
		t.Skipf("this system has no links: %v", err)
	}
}

func requireTrackBy(t *testing.T, author string, work Work, err error) {
	t.Helper()
	require.NoError(t, err)
	require.Equal(t, without(track(author), "go.mod"), work.Track)
}

// list returns the students' names, and the notes as one text.
func list(t *testing.T, arguments ...string) ([]string, string) {
	t.Helper()
	submissions, notes, err := List(arguments)
	require.NoError(t, err)
	var names []string
	for _, s := range submissions {
		names = append(names, s.Name)
	}
	return names, strings.Join(notes, "\n")
}
