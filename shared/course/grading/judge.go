package grading

import (
	"context"
	"fmt"
	"time"

	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading/limit"
)

// DefaultTimeout is the processor time that one test may take.
const DefaultTimeout = 20 * time.Second

// slowerThanOurs is how many times our solution's processor time a test may take, if that
// is more than the timeout. A few tests are long, and some machines are slow.
const slowerThanOurs = 10

// maxMemory is the memory that one test may take. With our solution, the test that stores
// the largest value takes a third of it.
const maxMemory = 2 << 30

// ourLimits is for our own solution, which does not loop.
var ourLimits = limit.Limits{Time: gotest.Patience, Memory: maxMemory}

// judge finds out whether some code passes a test. Before it blames the code for a
// failure, it makes sure of two things: our solution passes the same test at this very
// time, and the failure was not by chance.
func (g *grader) judge(ctx context.Context, s *suite, b *build, test Test) (Outcome, error) {
	limits := limit.Limits{Time: g.Timeout, Memory: maxMemory}
	first, err := b.run(ctx, test.Test, limits)
	outcome := Outcome{Test: test, Failure: first.failure}
	if err != nil || outcome.Passed() || outcome.failedAs(gotest.NotWritten) {
		return outcome, err
	}
	if outcome.failedAs(gotest.DoesNotCompile) {
		return outcome, s.checkOursCompiles(test)
	}

	ourTime, err := s.checkOursPasses(ctx, test)
	if err != nil {
		return Outcome{}, err
	}
	fairTime := (slowerThanOurs * ourTime).Round(time.Second)
	limits.Time = max(g.Timeout, fairTime)
	mayNeedMoreTime := first.stoodStill || fairTime > g.Timeout
	switch {
	case outcome.failedAs(gotest.TimesOut) && mayNeedMoreTime:
		second, err := b.run(ctx, test.Test, limits)
		return Outcome{Test: test, Failure: second.failure}, err
	case outcome.failedAs(gotest.TimesOut, gotest.TakesMemory):
		return outcome, nil // No machine makes a test use more, and another run would take long.
	}

	second, err := b.run(ctx, test.Test, limits)
	if err != nil || second.failure != nil {
		return outcome, err
	}

	// It has failed once and passed once, so a third run decides.
	third, err := b.run(ctx, test.Test, limits)
	return Outcome{Test: test, Failure: third.failure, IsFlaky: true}, err
}

// tryLuck runs a failed test many more times, and reports a pass if there ever is one. A
// starter may have a data race, since to mend that is the task of its step.
func (g *grader) tryLuck(ctx context.Context, b *build, outcome Outcome) (Outcome, error) {
	const maxRuns = 30
	const maxTime = 2 * time.Second

	var used time.Duration
	for range maxRuns {
		if !outcome.failedAs(gotest.Fails, gotest.Panics) || used > maxTime {
			break
		}
		again, err := b.run(ctx, outcome.Test.Test, limit.Limits{Time: g.Timeout, Memory: maxMemory})
		if err != nil {
			return Outcome{}, err
		}
		outcome.Failure = again.failure
		used += again.processor
	}
	return outcome, nil
}

// checkWholeEngine returns why a build's engine does not compile, or nil if it does.
func (s *suite) checkWholeEngine(b *build) (*gotest.Failure, error) {
	failure, err := b.compileEngine()
	if failure == nil {
		return nil, err
	}
	control, err := s.control()
	if err != nil {
		return nil, err
	}
	ours, err := control.compileEngine()
	if ours != nil {
		return nil, fmt.Errorf("even the course's own solution does not compile on this machine:\n%s", ours.Output)
	}
	return failure, err
}

// checkOursCompiles returns an error if a test does not compile even with our solution.
func (s *suite) checkOursCompiles(test Test) error {
	control, err := s.control()
	if err != nil {
		return err
	}
	c, err := control.compile(test.Package)
	if c.failure != nil {
		return controlError(test, c.failure)
	}
	return err
}

// checkOursPasses returns the processor time in which our solution passes a test.
func (s *suite) checkOursPasses(ctx context.Context, test Test) (time.Duration, error) {
	control, err := s.control()
	if err != nil {
		return 0, err
	}
	ours, err := control.run(ctx, test.Test, ourLimits)
	if ours.failure != nil {
		return 0, controlError(test, ours.failure)
	}
	return ours.processor, err
}

// controlError tells of a failure of our own solution. A student may get to read it,
// so it shows no output of a private test.
func controlError(test Test, failure *gotest.Failure) error {
	err := fmt.Errorf("with %s, even the course's own solution %s on this machine", test.Name, failure.Kind)
	if test.IsPrivate {
		return err
	}
	return fmt.Errorf("%w:\n%s", err, failure.Output)
}
