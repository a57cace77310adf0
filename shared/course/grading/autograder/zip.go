package autograder

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/terrace/shared/course/chapters"
)

// zipComment marks a zip file as one that this package has written, and may replace.
const zipComment = "A Gradescope autograder for Terrace"

// CheckPath returns an error unless an autograder can be saved at a path without loss.
func CheckPath(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".zip") {
		return fmt.Errorf("%s does not end in .zip; name the file to write, such as autograder.zip", path)
	}
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !isAutograder(path) {
		return fmt.Errorf("%s exists, and is no autograder that this command wrote; choose another name", path)
	}
	return err
}

func isAutograder(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	_ = archive.Close() // It was only read.
	return archive.Comment == zipComment
}

// Save writes an autograder's files as a zip file.
func Save(path string, files chapters.Files) error {
	if err := CheckPath(path); err != nil {
		return err
	}
	archive, err := zipOf(files)
	if err != nil {
		return err
	}
	return chapters.Files{filepath.Base(path): archive}.WriteTo(filepath.Dir(path))
}

// zipOf takes neither modes nor times from the disk. So the same files give the same
// bytes on every system, and the scripts are executable even if they come from Windows.
func zipOf(files chapters.Files) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	if err := archive.SetComment(zipComment); err != nil {
		return nil, err
	}

	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
		header.SetMode(0o644)
		if slices.Contains(scriptNames, name) {
			header.SetMode(0o755)
		}
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
