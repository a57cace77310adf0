package grading

// All steps are tested on one engine. So a test of step 3c may fail because of a fault in
// step 3a, or because step 3g has been opened and its functions only panic so far.
//
// A step that fails is therefore tested again with other code around it. Its own
// functions always stay as they were handed in, and so do those of the steps that count
// and pass. So a single fault always costs some step its marks.

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/track"
)

// A chance is other code with which to test a step.
type chance struct {
	at   *track.Step
	code chapters.Files // nil if there is no such chance
	help string         // for Mark.Helped
}

// giveSecondChances tries the chances in the order of how much of the student's code
// they keep. Ours may not fit with theirs, which may use a field in a way of its own.
func (g *grader) giveSecondChances(ctx context.Context, a *attempt, marks []*Mark) {
	if !hasPassed(marks, a.at) {
		forEach(failing(marks), func(mark *Mark) error {
			return g.tryAgain(ctx, mark, a.beforeThisStep(mark.Step))
		})
	}

	// A step that does not count has not been tested, so any of those may be at fault.
	var broken, suspect []*track.Step
	for _, step := range a.steps {
		if hasPassed(marks, step) {
			continue
		}
		suspect = append(suspect, step)
		if step == a.at || g.Assignment.index(step.ID) >= 0 {
			broken = append(broken, step)
		}
	}

	forEach(failing(marks), func(mark *Mark) error {
		err := g.tryAgain(ctx, mark, a.withOurs(broken, mark.Step))
		if err != nil || len(suspect) == len(broken) {
			return err
		}
		return g.tryAgain(ctx, mark, a.withOurs(suspect, mark.Step))
	})
}

func hasPassed(marks []*Mark, step *track.Step) bool {
	return slices.ContainsFunc(marks, func(mark *Mark) bool {
		return mark.Step == step && mark.IsSolved()
	})
}

func failing(marks []*Mark) []*Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(mark *Mark) bool {
		return mark.NotGraded != nil || mark.IsSolved()
	})
}

// tryAgain runs a step's failed tests with other code, and counts those that pass now.
func (g *grader) tryAgain(ctx context.Context, mark *Mark, c chance) error {
	hopeful := map[Test]*Outcome{}
	for i, outcome := range mark.Outcomes {
		if !outcome.Passed() && !needsOwnStub(outcome, mark.Step) {
			hopeful[outcome.Test] = &mark.Outcomes[i]
		}
	}
	if c.code == nil || len(hopeful) == 0 {
		return nil
	}

	own, err := g.suitesFor(ctx, mark.Item, c.at)
	if err != nil {
		return err
	}
	isHopeful := func(test Test) bool {
		return hopeful[test] != nil
	}
	outcomes, err := g.try(ctx, trial{suites: own.suites, code: c.code, wants: isHopeful, patience: laterPatience})

	// The first failure is the one that the student's own check shows. It stays, unless
	// it tells nothing of this step and the new one does.
	for _, now := range outcomes {
		first := hopeful[now.Test]
		tellsMore := first.failedAs(gotest.DoesNotCompile, gotest.NotWritten, NotRun) && !now.failedAs(gotest.DoesNotCompile, NotRun)
		if now.Passed() || tellsMore {
			*first = now
			mark.Helped = c.help
		}
	}
	return err
}

// needsOwnStub reports whether a test has reached a function that the step itself has
// left unwritten. No other code can help with that.
func needsOwnStub(outcome Outcome, step *track.Step) bool {
	return outcome.failedAs(gotest.NotWritten) && strings.HasPrefix(outcome.Failure.Output, "step "+step.ID+":")
}

// beforeThisStep takes back the student's work on the step that they are at. The packages
// which that step changes are as they were before it, but for the tested step's functions.
func (a *attempt) beforeThisStep(tested *track.Step) chance {
	if tested == a.at || !a.hasPrevious() {
		return chance{}
	}
	changed := a.packagesInProgress()
	isInProgress := func(name string) bool {
		return changed[path.Dir(name)]
	}
	previous, _ := split(a.previous, isInProgress)
	_, untouched := split(a.code, isInProgress)

	ours := a.at.After.Source.Index()
	halfEdited := a.filesOf(a.at)
	bodies := map[gosource.Key]gosource.Placed{}
	for _, key := range a.funcsOf(tested) {
		d, isThere := a.decls[key]
		if isThere {
			bodies[key] = d
		} else if !halfEdited[ours[key].File] {
			return chance{} // The function is gone, and the step in progress is no excuse.
		}
	}

	changes, err := parseWhatCanBe(previous).WithBodies(bodies)
	if err != nil {
		return chance{}
	}
	help := "the work on step " + a.at.ID + " taken back"
	return chance{at: a.stepBefore(), code: untouched.With(previous).With(changes), help: help}
}

// packagesInProgress returns the folders whose code is changed by the workspace's step.
func (a *attempt) packagesInProgress() map[string]bool {
	folders := map[string]bool{}
	for name := range a.at.Before.Files.ChangesTo(a.at.After.Files) {
		if chapters.IsSource(name) {
			folders[path.Dir(name)] = true
		}
	}
	return folders
}

// withOurs returns the student's code with our functions for some steps, but never for
// the tested one.
func (a *attempt) withOurs(steps []*track.Step, tested *track.Step) chance {
	steps = slices.DeleteFunc(slices.Clone(steps), func(step *track.Step) bool {
		return step == tested
	})
	if len(steps) == 0 {
		return chance{}
	}

	// Our functions may call a helper that the student has done without, and left a stub.
	ours := a.at.After.Source.Index()
	bodies := map[gosource.Key]gosource.Placed{}
	for key := range a.at.After.Learners {
		owner := a.owners[key]
		if slices.Contains(steps, owner) || (owner != tested && a.decls[key].IsStub()) {
			bodies[key] = ours[key]
		}
	}
	changes, err := a.parsed.WithBodies(bodies)
	if err != nil {
		return chance{}
	}

	// A file that is missing, or that has a syntax error, can only be replaced whole.
	testedFiles := a.filesOf(tested)
	for name := range a.filesOf(steps...) {
		_, isParsed := a.parsed[name]
		if !isParsed && !testedFiles[name] {
			changes[name] = a.at.After.Files[name]
		}
	}
	return chance{at: a.at, code: a.code.With(changes), help: "the course's code for " + a.listOf(steps)}
}

// filesOf returns the files in which we have the functions of some steps.
func (a *attempt) filesOf(steps ...*track.Step) map[string]bool {
	ours := a.at.After.Source.Index()
	files := map[string]bool{}
	for _, step := range steps {
		for _, key := range a.funcsOf(step) {
			files[ours[key].File] = true
		}
	}
	return files
}

// listOf returns a list such as "1a-2c, 3b".
func (a *attempt) listOf(steps []*track.Step) string {
	var runs []string
	var first string
	for i, step := range a.steps {
		if !slices.Contains(steps, step) {
			continue
		}
		if i > 0 && slices.Contains(steps, a.steps[i-1]) {
			runs[len(runs)-1] = first + "-" + step.ID
		} else {
			first = step.ID
			runs = append(runs, first)
		}
	}
	return strings.Join(runs, ", ")
}

// ruinsIn returns those of the worst kinds of failure that some marks have.
func ruinsIn(marks []*Mark) []gotest.Kind {
	var ruins []gotest.Kind
	for _, kind := range []gotest.Kind{gotest.DoesNotCompile, gotest.TimesOut} {
		hasIt := func(mark *Mark) bool {
			return slices.ContainsFunc(mark.Outcomes, func(o Outcome) bool {
				return o.failedAs(kind)
			})
		}
		if slices.ContainsFunc(marks, hasIt) {
			ruins = append(ruins, kind)
		}
	}
	return ruins
}

// excusedNotes tells the teacher of a ruin that the second chances have left no trace of.
func excusedNotes(before, after []gotest.Kind) []string {
	var notes []string
	for _, kind := range before {
		if !slices.Contains(after, kind) {
			const note = "As it was handed in, the code %s. That has cost nothing, as the cause seems to be in a step that does not count."
			notes = append(notes, fmt.Sprintf(note, kind))
		}
	}
	return notes
}
