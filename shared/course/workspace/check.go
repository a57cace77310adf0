package workspace

import (
	"errors"
	"regexp"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
)

// Outcome is what became of one test.
type Outcome struct {
	Test    gotest.Test
	Passed  bool
	Failure *gotest.Failure // nil if it passed, or was not run
}

// Report is the result of a check.
type Report struct {
	Step      Step
	Outcomes  []Outcome       // for the step's own tests
	Earlier   *Outcome        // the first test of an earlier step that fails, if one was found
	Unwritten []gosource.Func // the stubs that this step has made
}

// FirstFailure returns the first test that did not pass, or nil.
func (r Report) FirstFailure() *Outcome {
	for _, outcome := range r.Outcomes {
		if outcome.Failure != nil {
			return &outcome
		}
	}
	return r.Earlier
}

// Checker runs a workspace's tests.
type Checker struct {
	Timeout time.Duration      // for one test
	Status  func(doing string) // if set, it is told what is going on

	// Halfway, if set, gets the outcomes of the step's own tests as soon as they
	// are known. The earlier tests take much longer.
	Halfway func(report Report)
}

func (c Checker) tell(doing string) {
	if c.Status != nil {
		c.Status(doing)
	}
}

// Check runs the current step's tests and, once those pass, all earlier ones.
func (c Checker) Check(w *Workspace) (Report, error) {
	code, err := w.ReadCode()
	if err != nil {
		return Report{}, err
	}
	step := w.Step()
	given := w.soFar().Given()
	report := Report{Step: step, Unwritten: unwrittenIn(code, step)}

	err = gotest.WithRunner(w.Dir, ourTests(code, gotest.Only(step.Tests, given)), func(runner *gotest.Runner) error {
		report.Outcomes, err = c.runEach(runner, step.Tests)
		return err
	})
	if err != nil {
		return Report{}, err
	}
	if c.Halfway != nil {
		c.Halfway(report)
	}
	if report.FirstFailure() != nil {
		return report, nil
	}

	err = gotest.WithRunner(w.Dir, ourTests(code, gotest.Only(step.EarlierTests, given)), func(runner *gotest.Runner) error {
		report.Earlier, err = c.runEarlier(runner, step)
		return err
	})
	if err != nil || report.Earlier != nil {
		return report, err
	}
	return report, w.rememberPass(code)
}

// ourTests returns the changes that leave the tests as they were given. The
// learner's own tests are for go test, and an edit of ours does not count.
func ourTests(code, given chapters.Files) chapters.Files {
	changes := code.ChangesTo(given)
	for name := range changes {
		if !chapters.IsTest(name) {
			delete(changes, name)
		}
	}
	return changes
}

// runEach runs every test in a process of its own, so that a panic in one says
// nothing about the others. After a timeout it starts no more.
func (c Checker) runEach(runner *gotest.Runner, tests []gotest.Test) ([]Outcome, error) {
	outcomes := make([]Outcome, len(tests))
	for i, test := range tests {
		outcomes[i].Test = test
	}

	var timedOut atomic.Bool
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, test := range tests {
		c.tell("Compiling " + test.Package)
		binary, failure, err := runner.Binary(test.Package)
		if failure != nil || err != nil {
			outcomes[i].Failure = failure
			return outcomes, errors.Join(err, group.Wait())
		}

		c.tell("Testing: " + test.Promise())
		group.Go(func() error {
			if timedOut.Load() {
				return nil
			}
			failure := binary.Run(c.Timeout, test.Name)
			outcomes[i] = Outcome{Test: test, Passed: failure == nil, Failure: failure}
			if failure != nil && failure.Kind == gotest.TimesOut {
				timedOut.Store(true)
			}
			return nil
		})
	}
	return outcomes, group.Wait()
}

// passedPackage captures the folder of a package that go test reports as passed.
var passedPackage = regexp.MustCompile(`(?m)^ok  \t[^/\s]+/[^/\s]+/(\S+)`)

// runEarlier returns the first test of an earlier step that fails, or nil.
//
// It first lets go test run them all, since that remembers the packages which
// have not changed. Only those that do not pass are then gone through test by test.
func (c Checker) runEarlier(runner *gotest.Runner, step Step) (*Outcome, error) {
	if len(step.EarlierTests) == 0 {
		return nil, nil
	}
	c.tell("Running the tests of the earlier steps")

	var packages []string
	for _, test := range step.EarlierTests {
		packages = append(packages, "./"+test.Package)
	}
	slices.Sort(packages)
	flags := append(slices.Clone(gotest.QuickBuild), "-failfast", "-timeout="+(2*c.Timeout).String())
	out, err := runner.Go("test", append(flags, slices.Compact(packages)...)...)
	if err == nil {
		return nil, nil
	}

	passed := map[string]bool{}
	for _, match := range passedPackage.FindAllStringSubmatch(out, -1) {
		passed[match[1]] = true
	}
	suspects := slices.DeleteFunc(slices.Clone(step.EarlierTests), func(test gotest.Test) bool {
		return passed[test.Package]
	})
	test, failure, err := runner.FirstFailure(suspects, c.Timeout)
	if err != nil {
		return nil, err
	}
	if failure == nil {
		test, failure = failureOfAll(out, suspects)
	}
	if failure == nil {
		return nil, nil
	}
	return &Outcome{Test: test, Failure: failure}, nil
}

// failureOfAll explains a failure that does not come back when each test is run
// alone, as with a data race. That all of them together ran out of time is no failure.
func failureOfAll(out string, suspects []gotest.Test) (gotest.Test, *gotest.Failure) {
	failure := gotest.Diagnose(out, errors.New("go test failed"), nil)
	if failure.Kind == gotest.TimesOut {
		return gotest.Test{}, nil
	}
	for _, test := range suspects {
		if test.Name == failure.Test {
			return test, failure
		}
	}
	return gotest.Test{}, failure
}

// unwrittenIn returns the stubs that a step has made, or lists to revisit. Other
// stubs are helpers that the learner has done without. It passes over files that do not parse.
func unwrittenIn(code chapters.Files, step Step) []gosource.Func {
	var funcs []gosource.Func
	for _, name := range code.Names() {
		if !chapters.IsSource(name) {
			continue
		}
		file, _ := gosource.Parse(name, code[name])
		for _, d := range file.Decls {
			f := gosource.Func{File: name, Name: d.Name}
			isOfStep := gosource.SameCode(d.Body, gosource.Stub(step.ID, d.Name))
			if isOfStep || (isUnwritten(d) && slices.Contains(step.Revisit, f)) {
				funcs = append(funcs, f)
			}
		}
	}
	return funcs
}
