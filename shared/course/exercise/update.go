package exercise

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/workspace/journal"
)

// Updated tells what Update has done.
type Updated struct {
	Changed bool
	Folders []UpdatedFolder // those whose starter has changed, or was not recorded
	Notes   []string        // on the files that belong to no exercise
	Kept    string          // the folder with the files as they were
}

// UpdatedFolder tells what Update has done to one exercise.
type UpdatedFolder struct {
	Exercise Exercise
	News     carry.News
	Notes    []string
}

// A folderUpdate is the update of one exercise, worked out but not yet made.
type folderUpdate struct {
	UpdatedFolder
	given   chapters.Files // the old starter and the new, for their names
	starter chapters.Files // the new one
	before  chapters.Files // the student's code
	after   chapters.Files
	record  chapters.Files // the changes to the record
}

func journalOf(dir string) journal.Journal {
	return journal.Journal{Dir: dir, Home: attemptsDir, Attempts: attemptsDir}
}

// Update brings some exercises, which the workspace in dir must have, to this
// version of the course. It changes all of them or none.
func Update(dir string, exercises []Exercise) (Updated, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Updated{}, err
	}
	if err := open(dir); err != nil {
		return Updated{}, err
	}
	version, err := exercises[0].courseVersion()
	if err != nil {
		return Updated{}, err
	}

	var folders []folderUpdate
	code := chapters.Files{}
	changes := chapters.Files{}
	for _, e := range exercises {
		f, err := e.planUpdate(dir, version)
		if err != nil {
			return Updated{}, carry.Refusal(fmt.Errorf("%s:\n%w", e.Folder(), err))
		}
		folders = append(folders, f)
		maps.Copy(code, f.after.Under(e.Folder()))
		maps.Copy(changes, f.before.ChangesTo(f.after).Under(e.Folder()))
		maps.Copy(changes, f.record.Under(e.Folder()))
	}

	common, err := scaffoldFor(exercises[0].root(), code)
	if err != nil {
		return Updated{}, err
	}
	commonChanges, notes, err := common.Changes(dir)
	if err != nil {
		return Updated{}, carry.Refusal(err)
	}
	maps.Copy(changes, commonChanges)
	if len(changes) == 0 {
		return Updated{}, nil
	}

	updated := Updated{Changed: true, Notes: notes}
	for _, f := range folders {
		if err := f.tryCompiling(dir, changes); err != nil {
			return Updated{}, err
		}
		if len(f.Notes) > 0 || len(f.before.ChangesTo(f.after)) > 0 {
			updated.Folders = append(updated.Folders, f.UpdatedFolder)
		}
	}
	updated.Kept, err = journalOf(dir).Commit("before-update", changes, func() error {
		return checkUnchanged(dir, folders)
	})
	return updated, err
}

// planUpdate merges the changes from the old starter to the new into the student's code.
func (e Exercise) planUpdate(dir, version string) (folderUpdate, error) {
	old, err := e.RecordIn(dir)
	if err != nil {
		return folderUpdate{}, err
	}
	starter, err := e.Starter()
	if err != nil {
		return folderUpdate{}, err
	}
	f := folderUpdate{UpdatedFolder: UpdatedFolder{Exercise: e}, starter: starter, given: old.Starter.With(starter)}
	f.before, err = chapters.ReadCode(filepath.Join(dir, e.Folder()), f.given)
	if err != nil {
		return folderUpdate{}, err
	}

	if old.Version != version || len(old.Starter.ChangesTo(starter)) > 0 {
		f.record, err = Record{Version: version, Starter: starter}.files()
		if err != nil {
			return folderUpdate{}, err
		}
	}

	move := carry.Move{IsUpdate: true, Old: old.Starter, Next: starter}
	if old.Starter == nil {
		move.Old, f.Notes, err = e.guessStarter(f.before, starter)
		if err != nil {
			return folderUpdate{}, err
		}
	}
	if err := move.Check(f.before); err != nil {
		return folderUpdate{}, err
	}
	result, err := move.Make(f.before)
	if err != nil {
		return folderUpdate{}, err
	}
	f.after = result.Files
	f.Notes = append(f.Notes, result.Notes...)
	f.News, err = move.News(f.before, f.after)
	return f, err
}

// tryCompiling adds a note if the update changes code that the student has edited, and
// the two do not compile together.
func (f *folderUpdate) tryCompiling(dir string, changes chapters.Files) error {
	if !differInSource(f.before, f.after) || !differInSource(f.starter, f.after) {
		return nil
	}

	return gotest.WithRunner(dir, changes, func(runner *gotest.Runner) error {
		out, err := runner.Go("build", "./"+f.Exercise.Folder()+"/engine/...")
		if err != nil {
			f.Notes = append(f.Notes, "The engine does not compile yet:\n"+gotest.Excerpt(out))
		}
		return nil
	})
}

func differInSource(a, b chapters.Files) bool {
	return slices.ContainsFunc(a.ChangesTo(b).Names(), chapters.IsSource)
}

// checkUnchanged makes sure that no editor has saved a file since the code was read.
func checkUnchanged(dir string, folders []folderUpdate) error {
	for _, f := range folders {
		now, err := chapters.ReadCode(filepath.Join(dir, f.Exercise.Folder()), f.given)
		if err != nil {
			return err
		}
		if len(f.before.ChangesTo(now)) > 0 {
			return journal.ErrChanged
		}
	}
	return nil
}
