package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"example.com/terrace/shared/course/chapters"
)

// A journal is a change of several files, written down before any is touched.
// It is the write-ahead log of part 1: if a command is interrupted, the next one
// finds the journal and carries it out again.
type journal struct {
	Label   string // the start of the name of the folder for the old files
	Changes chapters.Files
}

// commit makes some changes to a workspace whose code was read as before, and records
// the learner's progress. It returns the folder in which the old files are kept.
func (w *Workspace) commit(label string, before, changes chapters.Files, p progress) (kept string, err error) {
	j := journal{Label: label, Changes: maps.Clone(changes)}
	j.Changes[progressName], err = p.encode()
	if err != nil {
		return "", err
	}
	record, err := json.Marshal(j)
	if err != nil {
		return "", err
	}

	err = w.withLock(func() error {
		if err := w.checkUnchanged(before); err != nil {
			return err
		}
		if err := replaceFile(w.path(journalName), record); err != nil {
			return err
		}
		kept, err = w.carryOut(j)
		return err
	})
	if err == nil {
		w.progress = p
	}
	return kept, err
}

// checkUnchanged makes sure that no editor and no other command has written
// anything since the code was read.
func (w *Workspace) checkUnchanged(before chapters.Files) error {
	now, err := w.ReadCode()
	if err != nil {
		return err
	}
	p, err := w.readProgress()
	if err != nil {
		return err
	}
	if len(before.ChangesTo(now)) > 0 || p.Step != w.progress.Step {
		return errors.New("the workspace changed while this command ran, so it has done nothing; run it again")
	}
	return nil
}

func (w *Workspace) finishInterrupted() error {
	_, err := os.Stat(w.path(journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return w.withLock(func() error {
		record, err := os.ReadFile(w.path(journalName))
		if errors.Is(err, fs.ErrNotExist) {
			return nil // The command was still running, and has now finished.
		}
		if err != nil {
			return err
		}

		var j journal
		if err := json.Unmarshal(record, &j); err != nil {
			return fmt.Errorf("%s: %w", journalName, err)
		}
		kept, err := w.carryOut(j)
		if err == nil {
			const notice = "An interrupted command has been finished. The files that it replaced are in %s.\n"
			fmt.Fprintf(os.Stderr, notice, kept)
		}
		return err
	})
}

// carryOut copies the files that are about to change, changes them, and removes
// the journal. It copies them also the second time, as they may have been edited since.
func (w *Workspace) carryOut(j journal) (kept string, err error) {
	kept = w.unusedAttempt(j.Label)
	old, err := chapters.ReadFiles(w.Dir, j.Changes.Names()...)
	if err != nil {
		return "", err
	}
	for name, text := range old {
		if strings.HasPrefix(name, CourseDir+"/") {
			continue
		}
		if err := replaceFile(w.path(kept+"/"+name), text); err != nil {
			return "", err
		}
	}

	for _, name := range j.Changes.Names() {
		if err := w.change(name, j.Changes[name]); err != nil {
			return "", err
		}
	}
	return kept, os.Remove(w.path(journalName))
}

// unusedAttempt returns the first of label-1, label-2 and so on that is free.
func (w *Workspace) unusedAttempt(label string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s/%s-%d", attemptsDir, label, n)
		if _, err := os.Lstat(w.path(name)); err != nil {
			return name
		}
	}
}

// change writes a file or, if text is nil, removes it.
func (w *Workspace) change(name string, text []byte) error {
	if text != nil {
		return replaceFile(w.path(name), text)
	}
	err := os.Remove(w.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// replaceFile writes a file so that it is never seen half written.
func replaceFile(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}

	temporary := temporaryFor(path)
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

func temporaryFor(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".new")
}

// withLock lets one command at a time change the workspace.
func (w *Workspace) withLock(do func() error) error {
	lock := flock.New(w.path(lockName))
	if err := lock.Lock(); err != nil {
		return err
	}
	err := do()
	return errors.Join(err, lock.Unlock())
}
