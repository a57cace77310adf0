// Package workspace is a learner's own module, in which they build the engine
// step by step. A workspace carries a copy of this package as its tool, so it
// needs no checkout of the course.
package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/terrace/shared/course/chapters"
)

// CourseDir is the folder of a workspace that is the course's and not the
// learner's. The go command leaves a folder with such a name out of ./...
const CourseDir = "_course"

const (
	packName     = CourseDir + "/track.json.gz"
	progressName = CourseDir + "/progress.json"
	versionName  = CourseDir + "/VERSION"
	previousDir  = CourseDir + "/previous"
	oursName     = CourseDir + "/ours.sum" // See ourBodies.
	passedName   = CourseDir + "/passed"
	attemptsDir  = CourseDir + "/attempts"
)

// Workspace is an open workspace.
type Workspace struct {
	Dir      string
	pack     Pack
	packed   []byte // the pack's file, as it was read
	progress progress
}

// ErrNone means that a folder is not in a workspace.
var ErrNone = errors.New("this is not a workspace of the build track; make one with the command build")

// Find returns the top of the workspace that holds dir.
func Find(dir string) (string, error) {
	top, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for {
		_, err := os.Stat(filepath.Join(top, packName))
		if err == nil {
			return top, nil
		}
		parent := filepath.Dir(top)
		if parent == top {
			return "", fmt.Errorf("%s: %w", dir, ErrNone)
		}
		top = parent
	}
}

// Open opens the workspace that holds dir. If a command was interrupted while
// it changed files, Open finishes its work.
func Open(dir string) (*Workspace, error) {
	top, err := Find(dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Dir: top}
	if err := w.journal().FinishInterrupted(); err != nil {
		return nil, err
	}

	w.packed, err = os.ReadFile(w.path(packName))
	if err != nil {
		return nil, err
	}
	w.pack, err = decodePack(w.packed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", packName, err)
	}

	w.progress, err = w.readProgress()
	if err != nil {
		return nil, err
	}
	if err := w.progress.checkAgainst(w.pack); err != nil {
		return nil, err
	}
	return w, nil
}

// Version returns the version of the course that the workspace is from, or "" if it does not say.
func (w *Workspace) Version() (string, error) {
	files, err := chapters.ReadFiles(w.Dir, versionName)
	return chapters.VersionIn(files[versionName]), err
}

func (w *Workspace) path(name string) string {
	return filepath.Join(w.Dir, filepath.FromSlash(name))
}

// Step returns the step that the learner is at.
func (w *Workspace) Step() Step {
	return w.pack[w.pack.index(w.progress.Step)]
}

// soFar returns the steps up to and including the current one.
func (w *Workspace) soFar() Pack {
	return w.pack[:w.pack.index(w.progress.Step)+1]
}

// ReadCode returns the learner's Go files, and their copies of the other files
// that we give. It does not read the rest, which may be a large database.
func (w *Workspace) ReadCode() (chapters.Files, error) {
	return chapters.ReadCode(w.Dir, w.pack.names())
}
