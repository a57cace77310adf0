package grading

import (
	"context"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
)

// A setting is all that surrounds a student's code, at one step or in one exercise.
type setting struct {
	given chapters.Files // the tests, and all else that is not the student's
	ours  chapters.Files // our solution, for the files that are the student's

	// importPrefix is how the import paths of the engine's packages begin.
	importPrefix string

	// module makes a whole module of some files, which it puts in the folder.
	module func(files chapters.Files) (chapters.Files, error)
	folder string
}

// split sorts a solution's files into those that are the student's, and the rest.
func split(files chapters.Files, isStudents func(name string) bool) (code, rest chapters.Files) {
	code = chapters.Files{}
	rest = chapters.Files{}
	for name, text := range files {
		if isStudents(name) {
			code[name] = text
		} else {
			rest[name] = text
		}
	}
	return code, rest
}

// A suite is some tests that are compiled together. An item's private tests are a suite
// of their own, so that the public ones run just as the student has them.
type suite struct {
	setting
	tests []Test

	// control returns the tests with our solution, on which they pass unless the
	// machine is at fault.
	control func() (*build, error)
}

func (g *grader) newSuite(place setting, tests []gotest.Test, isPrivate bool) *suite {
	s := &suite{setting: place}
	s.given = gotest.Only(tests, place.given)
	for _, test := range tests {
		s.tests = append(s.tests, Test{Test: test, IsPrivate: isPrivate})
	}
	var built memo[*suite, *build]
	s.control = func() (*build, error) {
		return built.get(s, func() (*build, error) {
			return s.build(g.scratch, s.ours)
		})
	}
	return s
}

func (s *suite) build(scratch string, code chapters.Files) (*build, error) {
	module, err := s.module(code.With(s.given))
	if err != nil {
		return nil, err
	}
	return newBuild(scratch, module, s.folder)
}

// A trial is one attempt to pass an item's tests.
type trial struct {
	suites []*suite
	code   chapters.Files
	wants  func(test Test) bool // If it is set, only these tests are run.

	// If needsWholeEngine is set, a test passes only if every package of the engine compiles.
	needsWholeEngine bool

	// If isLuckEnough is set, a test passes if it does so in any of many runs.
	isLuckEnough bool

	// maxStops is how many tests may have to be stopped before the rest are given up.
	maxStops int
}

// maxStops is there because a loop in one function may hang fifty tests, each of which
// takes the whole of its time.
const maxStops = 3

// try carries out a trial. The error is for a fault of the machine.
func (g *grader) try(ctx context.Context, t trial) ([]Outcome, error) {
	if err := g.processors.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer g.processors.Release(1)

	var all []Outcome
	for _, s := range t.suites {
		outcomes, err := g.trySuite(ctx, &t, s)
		if err != nil {
			return nil, err
		}
		all = append(all, outcomes...)
	}
	return all, nil
}

func (g *grader) trySuite(ctx context.Context, t *trial, s *suite) ([]Outcome, error) {
	b, err := s.build(g.scratch, t.code)
	if err != nil {
		return nil, err
	}
	defer gotest.RemoveScratch(b.top)

	if t.needsWholeEngine {
		failure, err := s.checkWholeEngine(b)
		if failure != nil || err != nil {
			return s.allFailing(failure), err
		}
	}

	var outcomes []Outcome
	for _, test := range s.tests {
		if t.wants != nil && !t.wants(test) {
			continue
		}
		if t.maxStops == 0 {
			outcomes = append(outcomes, Outcome{Test: test, Failure: &gotest.Failure{Kind: NotRun}})
			continue
		}

		outcome, err := g.judge(ctx, s, b, test)
		if err == nil && t.isLuckEnough {
			outcome, err = g.tryLuck(ctx, b, outcome)
		}
		if err != nil {
			return nil, err
		}
		if outcome.failedAs(gotest.TimesOut, gotest.TakesMemory) {
			t.maxStops--
		}
		if g.StopsAtFailure && !outcome.Passed() {
			t.maxStops = 0
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func (s *suite) allFailing(failure *gotest.Failure) []Outcome {
	var outcomes []Outcome
	for _, test := range s.tests {
		outcomes = append(outcomes, Outcome{Test: test, Failure: failure})
	}
	return outcomes
}
