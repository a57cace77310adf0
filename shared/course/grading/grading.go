// Package grading gives marks for steps and exercises. It runs students' code, and
// is no sandbox.
//
// It keeps two promises:
//
//   - A mark depends only on the student's engine. The tests and all else that is
//     given come from this course, and never from the submission.
//   - A student is never blamed for what is not their code's fault. Where that may be
//     so, the item is not graded, which is not the same as a score of 0.
package grading

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/workspace"
)

// Rules says how to grade.
type Rules struct {
	Assignment   Assignment
	Private      PrivateTests
	Timeout      time.Duration
	AllOrNothing bool

	// StopsAtFailure leaves out an item's tests after the first that fails. That is
	// quicker, and enough to tell whether it is solved.
	StopsAtFailure bool
}

// A grader holds what the submissions of one batch share.
type grader struct {
	Rules
	syllabus   Syllabus
	scratch    string
	processors *semaphore.Weighted

	// These take seconds to work out, so each is done once, when it is first needed.
	pack        func() (workspace.Pack, error)
	suitesAt    memo[itemAt, itemSuites]
	starterRuns memo[string, []Outcome]
}

// Grade returns a result for each submission, and calls done as each is ready. The
// error is for when grading cannot begin. If the context ends later, the items that
// are left are not graded.
func (s Syllabus) Grade(
	ctx context.Context, rules Rules, submissions []submission.Submission, done func(Result),
) ([]Result, error) {
	scratch, err := os.MkdirTemp("", "terrace")
	if err != nil {
		return nil, err
	}
	defer gotest.RemoveScratch(scratch)

	g := &grader{
		Rules:      rules,
		syllabus:   s,
		scratch:    scratch,
		processors: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
		pack:       sync.OnceValues(s.Track.Pack),
	}
	if err := g.checkReady(ctx); err != nil {
		return nil, fmt.Errorf("nothing has been graded: %w", err)
	}

	results := make([]Result, len(submissions))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, one := range submissions {
		group.Go(func() error {
			results[i] = g.gradeSubmission(ctx, one)
			done(results[i])
			return nil
		})
	}
	return results, group.Wait()
}

// checkReady finds the faults that would spoil the whole batch, before it begins: a
// mistake in an exercise, a machine that cannot run any test, or a private test that our
// solution fails.
func (g *grader) checkReady(ctx context.Context) error {
	if err := g.syllabus.faults(g.Assignment); err != nil {
		return err
	}

	first := g.Assignment[0]
	own, err := g.suitesFor(ctx, first, first.Step)
	if err != nil {
		return err
	}
	public := own.suites[0]
	if _, err := public.checkOursPasses(ctx, public.tests[0]); err != nil {
		return err
	}

	for _, it := range g.Assignment {
		if g.Private[it.ID] == nil {
			continue
		}
		own, err := g.suitesFor(ctx, it, it.Step)
		if err != nil {
			return err
		}
		if len(own.leftOut) > 0 {
			leftOut := own.leftOut[0]
			const problem = "with the private test %s of %s, the course's own solution %s:\n%s"
			return fmt.Errorf(problem, leftOut.Test.Name, it.Name(), leftOut.Failure.Kind, leftOut.Failure.Output)
		}
	}
	return nil
}

// ErrWrongWork means that an item was not graded, and that the student can mend that by
// handing in again.
var ErrWrongWork = errors.New("the work is missing")

// errInterrupted stands for the error of a context, which would tell a teacher nothing.
var errInterrupted = errors.New("grading was interrupted")

func (g *grader) gradeSubmission(ctx context.Context, s submission.Submission) Result {
	result := Result{Submission: s}
	var steps, exercises []*Mark
	result.Marks = make([]Mark, len(g.Assignment))
	for i, it := range g.Assignment {
		result.Marks[i].Item = it
		if it.Step != nil {
			steps = append(steps, &result.Marks[i])
		} else {
			exercises = append(exercises, &result.Marks[i])
		}
	}

	work, err := s.Read()
	if err != nil {
		leaveUngraded(append(steps, exercises...), err)
		return result
	}
	result.Notes = work.Notes
	if len(steps) > 0 {
		g.gradeSteps(ctx, work.Track, steps, &result)
	}
	if len(exercises) > 0 {
		g.gradeExercises(ctx, work, exercises, &result)
	}

	for i := range result.Marks {
		mark := &result.Marks[i]
		if mark.NotGraded == nil {
			mark.NotGraded = g.score(ctx, mark)
		}
		// Ctrl-C also stops the compiler, whose complaint would then mislead.
		if mark.NotGraded != nil && ctx.Err() != nil {
			mark.NotGraded = errInterrupted
		}
	}
	result.TeacherNotes = slices.Concat(result.TeacherNotes, flakyNotes(result.Marks), compilerNotes(result.Marks))
	return result
}

func leaveUngraded(marks []*Mark, reason error) {
	for _, mark := range marks {
		mark.NotGraded = reason
	}
}

// leaveOut deals with the items for which a submission has no workspace. The
// student may have handed in the wrong folder, so these are not graded. But to do
// without extra credit is their own choice.
func leaveOut(marks []*Mark, reason error) {
	for _, mark := range marks {
		if mark.IsExtra {
			*mark = Mark{Item: mark.Item, Missing: notHandedIn}
		} else {
			mark.NotGraded = reason
		}
	}
}

const notHandedIn = "was not handed in"

// forEach works on all the marks at once, and leaves those ungraded for which that fails.
func forEach(marks []*Mark, work func(mark *Mark) error) {
	var workers sync.WaitGroup
	for _, mark := range marks {
		workers.Go(func() {
			mark.NotGraded = work(mark)
		})
	}
	workers.Wait()
}
