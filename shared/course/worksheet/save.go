package worksheet

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/terrace/shared/lab/quiz"
)

// A key holds the only copy of its set's seed. Without it, the papers that were handed out
// cannot be marked. So nothing in this file ever replaces a key.

// These are the files of a class set.
const (
	SheetsFile = "sheets.html"
	KeyFile    = "key.html"
)

// keyMark is in every key, whatever its file has been renamed to.
const keyMark = `<body class="key">`

// CheckFree refuses a folder that has a file of a set already.
func CheckFree(dir string) error {
	for _, name := range []string{KeyFile, SheetsFile} {
		path := filepath.Join(dir, name)
		_, err := os.Lstat(path)
		if err == nil {
			return fmt.Errorf("%s is there already, and a class set replaces nothing; give --out another folder", path)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// SaveSet writes a set's two files into dir. The key shows command, which should write the set again.
func SaveSet(dir string, set quiz.Set, command string) error {
	key, err := keyPage(set, command)
	if err != nil {
		return err
	}
	sheets, err := classPage(set)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}

	// The key goes first, so that there are never sheets without one. Only its owner may read it.
	if err := create(filepath.Join(dir, KeyFile), key, 0o600); err != nil {
		return err
	}
	return create(filepath.Join(dir, SheetsFile), sheets, 0o644)
}

// create writes a file that must be new.
func create(path, text string, permissions fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// SavePractice writes a practice sheet in place of any file but the key of a set.
func SavePractice(path, text string) error {
	if isKey(path) {
		return fmt.Errorf("%s is the key of a class set; give --out another file", path)
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

func isKey(path string) bool {
	// To read a device, such as /dev/stdout, could take for ever.
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && strings.Contains(string(text), keyMark)
}
