package journal

import (
	"errors"
	"os"
	"path/filepath"
)

// ReplaceFile writes a file so that it is never seen half written.
func ReplaceFile(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}

	temporary := TemporaryFor(path)
	file, err := os.Create(temporary)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// TemporaryFor returns the path under which a file is written before it gets its name.
func TemporaryFor(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".new")
}
