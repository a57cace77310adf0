package workspace

import (
	"bytes"
	"maps"
	"os"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace/journal"
)

func (w *Workspace) journal() journal.Journal {
	return journal.Journal{Dir: w.Dir, Home: CourseDir, Attempts: attemptsDir, NeedsNoCopy: isBookkeeping}
}

func isBookkeeping(name string) bool {
	return name == progressName || name == passedName || strings.HasPrefix(name, previousDir+"/")
}

// commit makes some changes to a workspace whose code was read as before, and records
// the learner's progress. It returns the folder in which the old files are kept.
func (w *Workspace) commit(label string, before, changes chapters.Files, p progress) (kept string, err error) {
	changes = maps.Clone(changes)
	changes[progressName], err = p.encode()
	if err != nil {
		return "", err
	}

	kept, err = w.journal().Commit(label, changes, func() error {
		return w.checkUnchanged(before)
	})
	if err == nil {
		w.progress = p
	}
	return kept, err
}

// checkUnchanged makes sure that no editor and no other command has written
// anything since the code was read.
func (w *Workspace) checkUnchanged(before chapters.Files) error {
	now, err := chapters.ReadCode(w.Dir, w.pack.names().With(before))
	if err != nil {
		return err
	}
	p, err := w.readProgress()
	if err != nil {
		return err
	}
	packed, err := os.ReadFile(w.path(packName))
	if err != nil {
		return err
	}
	if len(before.ChangesTo(now)) > 0 || p.Step != w.progress.Step || !bytes.Equal(packed, w.packed) {
		return journal.ErrChanged
	}
	return nil
}
