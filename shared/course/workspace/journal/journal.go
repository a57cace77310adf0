// Package journal changes several files of a workspace as one.
//
// The change is written down before any file is touched. That is the write-ahead
// log of part 1: if a command is interrupted, the next one finds the journal and
// carries it out again.
package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"example.com/terrace/shared/course/chapters"
)

// Journal is the journal of one workspace.
type Journal struct {
	Dir      string // the top of the workspace
	Home     string // the folder in it for the journal and its lock
	Attempts string // the folder in it for copies of the files that are replaced

	// NeedsNoCopy, if set, picks the files that are only the tool's own notes.
	NeedsNoCopy func(name string) bool
}

// An entry is a change as it is written down.
type entry struct {
	Label   string // the start of the name of the folder for the old files
	Changes chapters.Files
}

// ErrChanged means that an editor or another command has written something since it was read.
var ErrChanged = errors.New("the workspace changed while this command ran, so it has done nothing; run it again")

func (j Journal) path(name string) string {
	return filepath.Join(j.Dir, filepath.FromSlash(name))
}

func (j Journal) entryPath() string {
	return j.path(j.Home + "/journal.json")
}

// Commit makes some changes, unless check fails. No other command runs between the
// two. It returns the folder in which the old files are kept, or "" if there are none.
func (j Journal) Commit(label string, changes chapters.Files, check func() error) (kept string, err error) {
	e := entry{Label: label, Changes: changes}
	text, err := json.Marshal(e)
	if err != nil {
		return "", err
	}

	err = j.WithLock(func() error {
		if err := check(); err != nil {
			return err
		}
		if err := ReplaceFile(j.entryPath(), text); err != nil {
			return err
		}
		kept, err = j.carryOut(e)
		if err != nil {
			return fmt.Errorf("%w\nOnce that is mended, run the command again, and it will finish its work", err)
		}
		return nil
	})
	return kept, err
}

// FinishInterrupted carries out the change that an earlier command has left, if there is one.
func (j Journal) FinishInterrupted() error {
	_, err := os.Stat(j.entryPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return j.WithLock(func() error {
		text, err := os.ReadFile(j.entryPath())
		if errors.Is(err, fs.ErrNotExist) {
			return nil // The command was still running, and has now finished.
		}
		if err != nil {
			return err
		}

		e, err := decodeEntry(text)
		if err != nil {
			return fmt.Errorf("%s: %w", j.entryPath(), err)
		}
		if _, err := j.carryOut(e); err != nil {
			return err
		}
		const notice = "An interrupted command has been finished. The files that it replaced are in %s.\n"
		fmt.Fprintf(os.Stderr, notice, j.Attempts)
		return nil
	})
}

// decodeEntry refuses names that lead out of the workspace, which may be somebody else's.
func decodeEntry(text []byte) (entry, error) {
	var e entry
	if err := json.Unmarshal(text, &e); err != nil {
		return entry{}, err
	}
	for _, name := range append(e.Changes.Names(), e.Label) {
		if !filepath.IsLocal(name) {
			return entry{}, fmt.Errorf("%q is not in the workspace", name)
		}
	}
	return e, nil
}

// carryOut copies the files that are about to change, changes them, and removes
// the journal. It copies them also the second time, as they may have been edited since.
func (j Journal) carryOut(e entry) (kept string, err error) {
	old, err := chapters.ReadNamed(j.Dir, e.Changes.Names()...)
	if err != nil {
		return "", err
	}
	folder := j.unusedAttempt(e.Label)
	for name, text := range old {
		if j.NeedsNoCopy != nil && j.NeedsNoCopy(name) {
			continue
		}
		if err := ReplaceFile(j.path(folder+"/"+name), text); err != nil {
			return "", err
		}
		kept = folder
	}

	for _, name := range e.Changes.Names() {
		if err := j.change(name, e.Changes[name]); err != nil {
			return "", err
		}
	}
	return kept, os.Remove(j.entryPath())
}

// unusedAttempt returns the first of label-1, label-2 and so on that is free.
func (j Journal) unusedAttempt(label string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s/%s-%d", j.Attempts, label, n)
		if _, err := os.Lstat(j.path(name)); err != nil {
			return name
		}
	}
}

// change writes a file or, if text is nil, removes it.
func (j Journal) change(name string, text []byte) error {
	if text != nil {
		return ReplaceFile(j.path(name), text)
	}
	err := os.Remove(j.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// WithLock lets one command at a time change the workspace.
func (j Journal) WithLock(do func() error) error {
	if err := os.MkdirAll(j.path(j.Home), 0o755); err != nil {
		return err
	}
	lock := flock.New(j.path(j.Home + "/lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	err := do()
	return errors.Join(err, lock.Unlock())
}
