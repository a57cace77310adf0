package chapters

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// ReadCode returns a learner's Go files under dir, and their copies of the given
// files. It does not read the rest, which may be a large database.
func ReadCode(dir string, given Files) (Files, error) {
	files := Files{}
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() && IsIgnored(entry.Name()) {
			return fs.SkipDir
		}
		_, isGiven := given[name]
		isGo := path.Ext(name) == ".go"
		if entry.IsDir() || IsIgnored(entry.Name()) || (!isGo && !isGiven) {
			return nil
		}

		text, err := fs.ReadFile(folder, name)
		if isGo {
			text = PlainLines(text)
		}
		files[name] = append([]byte{}, text...)
		return err
	})
	return files, err
}

// ReadNamed returns those of the named files that dir has, hidden or not.
func ReadNamed(dir string, names ...string) (Files, error) {
	files := Files{}
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(name)))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		files[name] = text
	}
	return files, nil
}

// IsIgnored reports whether the go command passes over a file or folder of this name.
func IsIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// PlainLines returns a text with \n for each \r\n. An editor that has changed the
// line ends has not changed the text.
func PlainLines(text []byte) []byte {
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// SameText reports whether two texts differ only in their line ends.
func SameText(a, b []byte) bool {
	return bytes.Equal(PlainLines(a), PlainLines(b))
}
