package gotest

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"strings"
)

// Kind is a way to fail. Its text reads on from "the code".
type Kind string

// These are the ways to fail.
const (
	DoesNotCompile Kind = "does not compile"
	NotWritten     Kind = "is not written yet"
	TimesOut       Kind = "times out: an endless loop, or a deadlock"
	Deadlocks      Kind = "deadlocks"
	Panics         Kind = "panics"
	Fails          Kind = "fails"
	ExitsEarly     Kind = "exits before its tests have passed"
	FailsAfter     Kind = "fails after its tests"
	TakesMemory    Kind = "takes too much memory"
	CannotStart    Kind = "could not be started, which is a fault of this machine"
)

// Failure is why some tests did not pass.
type Failure struct {
	Kind   Kind
	Test   string // the test that was running, if one was
	Output string // the part of the output that tells most, safe to print
}

func newFailure(kind Kind, test, out string) *Failure {
	return &Failure{Kind: kind, Test: test, Output: Excerpt(out)}
}

// Reason says what went wrong in a few words, such as "fails TestGet".
func (f *Failure) Reason() string {
	if f.Kind == Fails {
		return "fails " + f.Test
	}
	return string(f.Kind)
}

// ReachedTheTests reports whether the code compiled, started, and did not exit early.
func (f *Failure) ReachedTheTests() bool {
	return f.Kind != DoesNotCompile && f.Kind != CannotStart && f.Kind != ExitsEarly
}

var (
	stubPanic   = regexp.MustCompile(`(step \d[a-z]|exercise \d\.\d+): write [\w.]+`)
	failedTest  = regexp.MustCompile(`(?m)^--- FAIL: (\w+)`)
	startedTest = regexp.MustCompile(`(?m)^=== (?:RUN|CONT) +(\w+)`)
)

// Diagnose tells from a test binary's output, and from the error with which it
// ended, what went wrong. It returns nil if all the named tests passed.
func Diagnose(out string, exitErr error, names []string) *Failure {
	timedOut := errors.Is(exitErr, context.DeadlineExceeded) || strings.Contains(out, "panic: test timed out")
	deadlocked := strings.Contains(out, "all goroutines are asleep") || strings.Contains(out, "panic: deadlock")
	panicked := strings.Contains(out, "panic: ") || strings.Contains(out, "fatal error: ")
	_, cannotStart := errors.AsType[*fs.PathError](exitErr)
	test := culprit(out)

	switch {
	case cannotStart:
		return newFailure(CannotStart, "", exitErr.Error())
	case stubPanic.MatchString(out) && exitErr != nil:
		return newFailure(NotWritten, test, stubPanic.FindString(out))
	case timedOut:
		return newFailure(TimesOut, test, out)
	case deadlocked && exitErr != nil:
		return newFailure(Deadlocks, test, out)
	case panicked && exitErr != nil:
		return newFailure(Panics, test, out)
	case failedTest.MatchString(out):
		return newFailure(Fails, test, out)
	}

	// An exit status of 0 proves nothing, since any code can call os.Exit.
	for _, name := range names {
		passed := strings.Contains(out, "--- PASS: "+name+" (")
		skipped := strings.Contains(out, "--- SKIP: "+name+" (")
		if !passed && !skipped {
			return newFailure(ExitsEarly, name, out)
		}
	}
	if exitErr != nil {
		return newFailure(FailsAfter, "", out)
	}
	return nil
}

// culprit returns the first test that failed or, if none did, the last that started.
func culprit(out string) string {
	failed := failedTest.FindStringSubmatch(out)
	if failed != nil {
		return failed[1]
	}
	started := startedTest.FindAllStringSubmatch(out, -1)
	if started == nil {
		return ""
	}
	return started[len(started)-1][1]
}
