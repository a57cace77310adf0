// Package workspace is a learner's own module, in which they build the engine
// step by step. A workspace carries a copy of this package as its tool, so it
// needs no checkout of the course.
package workspace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// CourseDir is the folder of a workspace that is the course's and not the
// learner's. The go command leaves a folder with such a name out of ./...
const CourseDir = "_course"

const (
	packName     = CourseDir + "/track.json.gz"
	progressName = CourseDir + "/progress.json"
	journalName  = CourseDir + "/journal.json"
	passedName   = CourseDir + "/passed"
	lockName     = CourseDir + "/lock"
	attemptsDir  = CourseDir + "/attempts"
)

// Workspace is an open workspace.
type Workspace struct {
	Dir      string
	pack     Pack
	progress progress
}

// progress is how far the learner has come.
type progress struct {
	Step  string
	Hints int // how many of this step's hints they have seen
}

func (p progress) encode() ([]byte, error) {
	text, err := json.MarshalIndent(p, "", "\t")
	return append(text, '\n'), err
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
	if err := w.finishInterrupted(); err != nil {
		return nil, err
	}

	packed, err := os.ReadFile(w.path(packName))
	if err != nil {
		return nil, err
	}
	w.pack, err = decodePack(packed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", packName, err)
	}

	w.progress, err = w.readProgress()
	if err != nil {
		return nil, err
	}
	if w.pack.index(w.progress.Step) < 0 {
		return nil, fmt.Errorf("%s: there is no step %q", progressName, w.progress.Step)
	}
	return w, nil
}

func (w *Workspace) readProgress() (progress, error) {
	text, err := os.ReadFile(w.path(progressName))
	if err != nil {
		return progress{}, err
	}
	var p progress
	if err := json.Unmarshal(text, &p); err != nil {
		return progress{}, fmt.Errorf("%s: %w", progressName, err)
	}
	return p, nil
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
	isGiven := map[string]bool{}
	for _, step := range w.pack {
		for name := range step.Changes {
			isGiven[name] = true
		}
	}

	files := chapters.Files{}
	err := w.walk(func(name string, _ fs.DirEntry) error {
		isGo := strings.HasSuffix(name, ".go")
		if !isGo && !isGiven[name] {
			return nil
		}
		text, err := os.ReadFile(w.path(name))
		if isGo {
			// An editor that has changed the line ends has not changed the code.
			text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		}
		files[name] = append([]byte{}, text...)
		return err
	})
	return files, err
}

// walk visits the workspace's files. Like the go command, it passes over names
// that begin with a dot or an underscore.
func (w *Workspace) walk(visit func(name string, entry fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(w.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		isIgnored := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "_")
		switch {
		case isIgnored && entry.IsDir():
			return fs.SkipDir
		case isIgnored || entry.IsDir():
			return nil
		default:
			return visit(name, entry)
		}
	})
}
