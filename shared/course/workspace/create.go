package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/workspace/journal"
)

// Seed is what a new workspace is made from.
type Seed struct {
	Version string // of the course
	Pack    Pack
	Step    string         // the step at which to start
	Module  chapters.Files // go.mod, the README and the course's own packages
	Code    chapters.Files // our code for the steps before
}

// Create makes a workspace in dir, which must be empty or not there.
func Create(dir string, seed Seed) (*Workspace, Opened, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, Opened{}, err
	}
	if len(entries) > 0 {
		return nil, Opened{}, fmt.Errorf("%s is not empty; name a new folder", dir)
	}

	top, err := filepath.Abs(dir)
	if err != nil {
		return nil, Opened{}, err
	}
	w := &Workspace{Dir: top, pack: seed.Pack, progress: progress{Step: seed.Step, Start: seed.Step}}
	if err := seed.Module.WriteTo(top); err != nil {
		return nil, Opened{}, err
	}

	// The step is opened as the command next would open it.
	i := seed.Pack.index(seed.Step)
	code := seed.Pack[:i].Given().With(seed.Code)
	result, err := w.carryTo(i, code)
	if err != nil {
		return nil, Opened{}, err
	}
	ours, err := gosource.ParseModule(learnersIn(seed.Code))
	if err != nil {
		return nil, Opened{}, err
	}
	result.Files[oursName] = encodeFingerprints(ours)
	result.Files[versionName] = []byte(seed.Version + "\n")
	result.Files[progressName], err = w.progress.encode()
	if err != nil {
		return nil, Opened{}, err
	}
	if err := result.Files.WriteTo(top); err != nil {
		return nil, Opened{}, err
	}

	// The pack comes last, since it is what makes the folder a workspace.
	w.packed, err = seed.Pack.encode()
	if err != nil {
		return nil, Opened{}, err
	}
	return w, Opened{Step: w.Step(), Notes: result.Notes}, journal.ReplaceFile(w.path(packName), w.packed)
}
