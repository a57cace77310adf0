package grading

// All steps are tested on one engine. So a test of step 3c may fail because of a fault in
// step 3a, or because step 3g has been opened and its functions only panic so far.
//
// A step that fails is therefore tested again with other code around it. We never put our
// code in place of its own functions, nor of those of a step that counts and passes. So a
// fault in what counts always costs some step its marks.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/track"
)

// A retry is a step that has failed, and the engine with which it is tested again.
type retry struct {
	mark   *Mark
	engine *engine // nil if no other code can help
	help   string  // how that differs from the engine that was handed in
}

// giveSecondChances first tries what keeps most of the student's code. Ours may not fit
// with theirs, which may use a field in a way of its own.
func (g *grader) giveSecondChances(ctx context.Context, a *attempt, marks []*Mark) {
	retries := map[*Mark]*retry{}
	for _, mark := range marks {
		retries[mark] = &retry{mark: mark, engine: a.engine}
	}

	if a.before != nil && !hasPassed(marks, a.at) {
		forEach(failing(marks), func(mark *Mark) error {
			if mark.Step == a.at {
				return nil
			}
			return g.tryTakenBack(ctx, a, retries[mark])
		})
	}

	// A step that does not count has not been tested, so any of those may be at fault.
	var broken, notPassed []*track.Step
	for _, step := range a.steps {
		if hasPassed(marks, step) {
			continue
		}
		notPassed = append(notPassed, step)
		if step == a.at || g.Assignment.index(step.ID) >= 0 {
			broken = append(broken, step)
		}
	}

	forEach(failing(marks), func(mark *Mark) error {
		err := g.tryWithOurs(ctx, a, retries[mark], broken)
		if err != nil || len(notPassed) == len(broken) {
			return err
		}
		return g.tryWithOurs(ctx, a, retries[mark], notPassed)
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

// tryTakenBack tests a step without the student's work on the step that they are at.
func (g *grader) tryTakenBack(ctx context.Context, a *attempt, r *retry) error {
	compiledAsHandedIn := !anyFailedAs(r.mark.Outcomes, gotest.DoesNotCompile)
	r.engine = a.before.withFuncsFrom(a.engine, r.mark.Step)
	r.help = "the work on step " + a.at.ID + " taken back"
	if r.engine == nil {
		return nil
	}
	outcomes, err := g.tryAgain(ctx, r.mark, r.engine.at, r.engine.code, r.help)
	if err != nil || !compiledAsHandedIn || !anyFailedAs(outcomes, gotest.DoesNotCompile) {
		return err
	}

	// The step's functions have been changed to use something of the step in progress.
	// That is part of the work to take back.
	r.engine = a.before
	_, err = g.tryAgain(ctx, r.mark, r.engine.at, r.engine.code, r.help)
	return err
}

// tryWithOurs tests a step with our code for some other steps.
func (g *grader) tryWithOurs(ctx context.Context, a *attempt, r *retry, steps []*track.Step) error {
	if r.engine == nil {
		return nil
	}
	tested := r.mark.Step
	others := slices.DeleteFunc(slices.Clone(steps), func(step *track.Step) bool {
		return step == tested || !slices.Contains(r.engine.steps, step)
	})
	if len(others) == 0 {
		return nil
	}

	// If the step in progress could not be taken back, what it changes has to be ours.
	kept := slices.DeleteFunc(r.engine.funcsOf(tested), func(key gosource.Key) bool {
		return r.engine.owners[key] == a.at && slices.Contains(others, a.at)
	})
	code, err := r.engine.withOurs(others, kept)
	if err != nil {
		return err
	}

	help := "the course's code for " + listOf(others, a.steps)
	if r.help != "" {
		help = r.help + " and " + help
	}
	_, err = g.tryAgain(ctx, r.mark, r.engine.at, code, help)
	return err
}

// tryAgain runs a step's failed tests with other code, and counts those that pass now.
func (g *grader) tryAgain(ctx context.Context, mark *Mark, at *track.Step, code chapters.Files, help string) ([]Outcome, error) {
	retried := map[Test]*Outcome{}
	for i, outcome := range mark.Outcomes {
		if !outcome.Passed() && !needsOwnStub(outcome, mark.Step) {
			retried[outcome.Test] = &mark.Outcomes[i]
		}
	}
	if len(retried) == 0 {
		return nil, nil
	}
	own, err := g.suitesFor(ctx, mark.Item, at)
	if err != nil {
		return nil, err
	}

	t := trial{suites: own.suites, code: code, maxStops: maxStops}
	t.wants = func(test Test) bool {
		return retried[test] != nil
	}
	if anyFailedAs(mark.Outcomes, gotest.TimesOut, gotest.TakesMemory) {
		t.maxStops = 1 // One more is enough to show that the other code has not helped.
	}
	outcomes, err := g.try(ctx, t)

	// The first failure is the one that the student's own check shows. It stays, unless
	// it tells nothing of this step and the new one does.
	for _, now := range outcomes {
		first := retried[now.Test]
		toldNothing := first.failedAs(gotest.DoesNotCompile, gotest.NotWritten, NotRun)
		if now.Passed() || (toldNothing && !now.failedAs(gotest.DoesNotCompile)) {
			*first = now
			mark.Helped = help
		}
	}
	return outcomes, err
}

// needsOwnStub reports whether a test has reached a function that the step itself has
// left unwritten. No other code can help with that.
func needsOwnStub(outcome Outcome, step *track.Step) bool {
	return outcome.failedAs(gotest.NotWritten) && strings.HasPrefix(outcome.Failure.Output, "step "+step.ID+":")
}

// listOf returns a list such as "1a-2c, 3b" of some of the steps.
func listOf(some []*track.Step, all track.Track) string {
	var ranges []string
	var first string
	for i, step := range all {
		if !slices.Contains(some, step) {
			continue
		}
		if i > 0 && slices.Contains(some, all[i-1]) {
			ranges[len(ranges)-1] = first + "-" + step.ID
		} else {
			first = step.ID
			ranges = append(ranges, first)
		}
	}
	return strings.Join(ranges, ", ")
}

// excusedNotes tells the teacher if code that did not compile or that hung has lost
// nothing by it. It takes all the outcomes before the second chances, and after them.
func excusedNotes(before, after []Outcome) []string {
	var notes []string
	for _, kind := range []gotest.Kind{gotest.DoesNotCompile, gotest.TimesOut} {
		if anyFailedAs(before, kind) && !anyFailedAs(after, kind) {
			const note = "As it was handed in, the code %s. That has cost nothing, as the cause seems to be in a step that does not count."
			notes = append(notes, fmt.Sprintf(note, kind))
		}
	}
	return notes
}

func outcomesOf(marks []*Mark) []Outcome {
	var all []Outcome
	for _, mark := range marks {
		all = append(all, mark.Outcomes...)
	}
	return all
}
