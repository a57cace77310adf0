package workspace

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/terrace/shared/course/chapters"
)

// HasPassed reports whether the code is exactly what last passed this step's check.
func (w *Workspace) HasPassed() (bool, error) {
	code, err := w.ReadCode()
	if err != nil {
		return false, err
	}
	remembered, err := os.ReadFile(w.path(passedName))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return bytes.Equal(remembered, w.digest(code)), err
}

func (w *Workspace) rememberPass(code chapters.Files) error {
	return os.WriteFile(w.path(passedName), w.digest(code), 0o644)
}

func (w *Workspace) digest(code chapters.Files) []byte {
	hash := sha256.New()
	for _, name := range code.Names() {
		fmt.Fprintf(hash, "%q %d %s", name, len(code[name]), code[name])
	}
	return fmt.Appendf(nil, "%s %x\n", w.progress.Step, hash.Sum(nil))
}
