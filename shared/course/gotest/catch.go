package gotest

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// Patience is how long one test may take. It is far more than any needs, so
	// that a busy machine changes no result.
	Patience = 2 * time.Minute

	// hangPatience is how long to wait for code that is known to hang.
	hangPatience = 5 * time.Second

	// tries is how often wrong code must fail. Code that fails only by luck would
	// sometimes pass for a learner.
	tries = 5
)

// ErrNotCaught means that wrong code passed the tests.
var ErrNotCaught = errors.New("it passes all the tests")

// Catch proves that one of the tests fails on wrong code, and does so every time.
// Running out of time counts only if the code is known to hang.
func (r *Runner) Catch(tests []Test, hangs bool) (Test, *Failure, error) {
	timeout := Patience
	if hangs {
		timeout = hangPatience
	}

	test, failure, err := r.FirstFailure(tests, timeout)
	switch {
	case err != nil:
		return test, nil, err
	case failure == nil:
		return test, nil, ErrNotCaught
	case failure.Kind == TimesOut && hangs:
		return test, failure, nil
	case failure.Kind == TimesOut || !failure.ReachedTheTests():
		return test, failure, fmt.Errorf("with %s, it %s:\n%s", test.Name, failure.Reason(), failure.Output)
	}

	for range tries - 1 {
		_, again, err := r.FirstFailure([]Test{test}, timeout)
		if err != nil {
			return test, nil, err
		}
		if again == nil {
			return r.catchWithLater(test, tests, hangs)
		}
	}
	return test, failure, nil
}

// catchWithLater goes on after a test that has failed only by luck, since a later one may
// bring about the same fault every time.
func (r *Runner) catchWithLater(lucky Test, tests []Test, hangs bool) (Test, *Failure, error) {
	later := tests[slices.Index(tests, lucky)+1:]
	test, failure, err := r.Catch(later, hangs)
	if errors.Is(err, ErrNotCaught) {
		return lucky, nil, fmt.Errorf("%s catches it only by luck", lucky.Name)
	}
	return test, failure, err
}
