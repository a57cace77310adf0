package grading

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/grading/limit"
)

// A build is one engine with one set of tests, in a folder of its own. So nothing
// that one student's code leaves behind can change another's mark.
type build struct {
	top string // the temporary folder
	dir string // the folder under it that holds engine/

	mu       sync.Mutex
	packages map[string]compiled
}

// compiled is the tests of a package, or why there are none.
type compiled struct {
	binary  gotest.Binary
	failure *gotest.Failure
}

// newBuild writes a module to a new folder under scratch. The engine is in its
// sub-folder called folder.
func newBuild(scratch string, module chapters.Files, folder string) (*build, error) {
	top, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return nil, err
	}
	root := filepath.Join(top, "module")
	b := &build{top: top, dir: filepath.Join(root, folder), packages: map[string]compiled{}}
	return b, module.WriteTo(root)
}

// aboutTheCode matches what the go command says if code is wrong. It says other
// things if the disk is full, or if the compiler was killed.
var aboutTheCode = regexp.MustCompile(`\.go:\d+|import cycle|found packages|no (non-test )?Go files|build constraints exclude|case-insensitive`)

// compile compiles a package's tests, unless it has done so before. The error is for
// a fault of the machine.
func (b *build) compile(pkg string) (compiled, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if c, isDone := b.packages[pkg]; isDone {
		return c, nil
	}

	// With netgo no C library is linked, and only then can Go's runtime see a deadlock.
	path := filepath.Join(b.top, fmt.Sprintf("tests%d.exe", len(b.packages)))
	binary, failure, err := gotest.Compile(b.dir, pkg, path, "-tags=netgo")
	if err := machineFault(failure, err); err != nil {
		return compiled{}, err
	}
	b.packages[pkg] = compiled{binary: binary, failure: failure}
	return b.packages[pkg], nil
}

// compileEngine compiles all the engine's packages, without their tests.
func (b *build) compileEngine() (*gotest.Failure, error) {
	failure, err := gotest.Build(b.dir, "engine/...")
	if err := machineFault(failure, err); err != nil {
		return nil, err
	}
	return failure, nil
}

// machineFault returns an error if the go command has failed for another reason than the code.
func machineFault(failure *gotest.Failure, err error) error {
	if err != nil {
		return fmt.Errorf("the go command failed: %w", err)
	}
	if failure != nil && !aboutTheCode.MatchString(failure.Output) {
		return fmt.Errorf("the go command failed:\n%s", failure.Output)
	}
	return nil
}

// A run is what came of running a test once.
type run struct {
	failure   *gotest.Failure // nil if it passed
	processor time.Duration

	// stoodStill is set if it was stopped for that. A disk that stalls may be the cause.
	stoodStill bool
}

// run runs one test, in a process of its own. The error is for a fault of the machine.
func (b *build) run(ctx context.Context, test gotest.Test, limits limit.Limits) (run, error) {
	if err := ctx.Err(); err != nil {
		return run{}, err
	}
	c, err := b.compile(test.Package)
	if err != nil || c.failure != nil {
		return run{failure: c.failure}, err
	}

	var out gotest.Output
	cmd := exec.Command(c.binary.Path, "-test.v", "-test.run=^"+test.Name+"$")
	cmd.Dir = c.binary.Dir
	cmd.Env = append(cmd.Environ(), b.environment()...)
	cmd.Stdout = &out
	cmd.Stderr = &out
	cmd.WaitDelay = time.Minute // A child of the test may keep its output open.
	err = limits.Run(ctx, cmd)

	_, hasExited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return run{}, ctx.Err()
	case errors.Is(err, limit.ErrLoops):
		return stopped(gotest.TimesOut, test, fmt.Sprintf("after %v of processor time", limits.Time)), nil
	case errors.Is(err, limit.ErrStuck):
		stuck := stopped(gotest.TimesOut, test, fmt.Sprintf("after it had stood still for %v", limits.Time))
		stuck.stoodStill = true
		return stuck, nil
	case errors.Is(err, limit.ErrMemory):
		return stopped(gotest.TakesMemory, test, fmt.Sprintf("at %d MiB", limits.Memory>>20)), nil
	case err != nil && !hasExited:
		return run{}, fmt.Errorf("%s could not be run: %w", test.Name, err)
	}

	failure := gotest.Diagnose(out.String(), err, []string{test.Name})
	return run{failure: failure, processor: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, nil
}

func stopped(kind gotest.Kind, test gotest.Test, when string) run {
	return run{failure: &gotest.Failure{Kind: kind, Test: test.Name, Output: "The test was stopped " + when + "."}}
}

// environment returns the variables that make a test run alike on every machine.
func (b *build) environment() []string {
	return []string{
		// With more threads, the same test would use more processor time.
		"GOMAXPROCS=2",
		"GOGC=", "GOMEMLIMIT=", "GODEBUG=", "GOTRACEBACK=",
		// A test that is stopped cannot remove its temporary files, but we can.
		"TMPDIR=" + b.top, "TMP=" + b.top,
	}
}
