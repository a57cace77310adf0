package workspace

import (
	"fmt"
	"maps"
	"slices"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
)

// Opened tells of a step that has just been opened.
type Opened struct {
	Step  Step
	Notes []string      // what was done to the learner's code
	Gone  []gotest.Test // the tests so far that the step has removed
	Kept  string        // the folder with their files as they were
}

// IsAtTheEnd reports whether the current step is the last of the track.
func (w *Workspace) IsAtTheEnd() bool {
	return len(w.soFar()) == len(w.pack)
}

// OpenNext carries the learner's code into the next step. It runs no test.
func (w *Workspace) OpenNext() (Opened, error) {
	code, err := w.ReadCode()
	if err != nil {
		return Opened{}, err
	}
	i := len(w.soFar())
	next := w.pack[i]
	if err := w.moveTo(i).Check(code); err != nil {
		return Opened{}, fmt.Errorf("step %s cannot be opened yet, and nothing has been changed.\n\n%w", next.ID, err)
	}

	result, err := w.carryTo(i, code)
	if err != nil {
		return Opened{}, err
	}
	changes, err := w.changesToPrevious(code)
	if err != nil {
		return Opened{}, err
	}
	maps.Copy(changes, code.ChangesTo(result.Files))

	opened := Opened{Step: next, Notes: result.Notes, Gone: testsGone(w.Step(), next)}
	opened.Kept, err = w.commit("before-"+next.ID, code, changes, progress{Step: next.ID, Start: w.progress.Start})
	return opened, err
}

func testsGone(step, next Step) []gotest.Test {
	left := slices.Concat(next.Tests, next.EarlierTests)
	var gone []gotest.Test
	for _, test := range slices.Concat(step.Tests, step.EarlierTests) {
		if !slices.Contains(left, test) {
			gone = append(gone, test)
		}
	}
	return gone
}

// moveTo returns the move into the step with index i.
func (w *Workspace) moveTo(i int) carry.Move {
	step := w.pack[i]
	return carry.Move{Step: step.ID, Old: w.pack[:i].Given(), Next: w.pack[:i+1].Given(), Ours: step.Retired}
}

// carryTo returns the code as it is at the start of the step with index i.
func (w *Workspace) carryTo(i int, code chapters.Files) (carry.Result, error) {
	move := w.moveTo(i)
	result, err := move.Make(code)
	if err != nil {
		return carry.Result{}, err
	}
	err = move.SetAside(&result, w.compile)
	return result, err
}

// compile compiles the workspace as it would be with other code.
func (w *Workspace) compile(code chapters.Files) (complaints string, err error) {
	return w.compileWith(code, nil)
}

// compileWith also makes some changes to the files that belong to no step.
func (w *Workspace) compileWith(code, scaffold chapters.Files) (complaints string, err error) {
	onDisk, err := w.ReadCode()
	if err != nil {
		return "", err
	}

	changes := onDisk.ChangesTo(code)
	maps.Copy(changes, scaffold)
	err = gotest.WithRunner(w.Dir, changes, func(runner *gotest.Runner) error {
		complaints, err = runner.Build()
		return err
	})
	return complaints, err
}
