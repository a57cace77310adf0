package gotest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/terrace/shared/course/chapters"
)

// Runner runs the tests of one module, and compiles each package only once.
type Runner struct {
	dir      string
	scratch  string
	overlay  string
	binaries map[string]Binary
}

// NewRunner returns a runner for the code in dir, as it would be with some files
// replaced. See Overlay.
func NewRunner(dir string, replaced chapters.Files) (*Runner, error) {
	scratch, err := os.MkdirTemp("", "terrace")
	if err != nil {
		return nil, err
	}
	overlay, err := Overlay(dir, replaced, scratch)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	return &Runner{dir: dir, scratch: scratch, overlay: overlay, binaries: map[string]Binary{}}, nil
}

// WithRunner calls use with a new runner, and then closes it.
func WithRunner(dir string, replaced chapters.Files, use func(r *Runner) error) error {
	runner, err := NewRunner(dir, replaced)
	if err != nil {
		return err
	}
	defer runner.Close()
	return use(runner)
}

// Close removes the compiled tests.
func (r *Runner) Close() {
	RemoveScratch(r.scratch)
}

// RemoveScratch removes a temporary folder as far as it can. Windows may hold on to
// a program for a while after it has ended, and that must not spoil a test's result.
func RemoveScratch(dir string) {
	_ = os.RemoveAll(dir)
}

// Go runs a go command such as "vet" on the code, and returns what it printed.
func (r *Runner) Go(command string, args ...string) (string, error) {
	return Go(r.dir, slices.Concat([]string{command, r.overlay}, args)...)
}

// Build compiles all the code but its tests. It returns the compiler's complaints,
// of which there are none if it compiles. The error is for a fault of the machine.
func (r *Runner) Build() (complaints string, err error) {
	out, err := r.Go("build", "-trimpath", noDebugInformation, "./...")
	if hasComplained(err) {
		return out, nil
	}
	return "", err
}

// Binary returns the compiled tests of a package. Its results are those of Compile.
func (r *Runner) Binary(pkg string) (Binary, *Failure, error) {
	if binary, ok := r.binaries[pkg]; ok {
		return binary, nil, nil
	}

	path := filepath.Join(r.scratch, fmt.Sprintf("tests%d.exe", len(r.binaries)))
	binary, failure, err := Compile(r.dir, pkg, path, r.overlay)
	if failure == nil && err == nil {
		r.binaries[pkg] = binary
	}
	return binary, failure, err
}

// FirstFailure runs tests one at a time, and returns the first that does not
// pass, and why. The Failure is nil if they all do.
func (r *Runner) FirstFailure(tests []Test, timeout time.Duration) (Test, *Failure, error) {
	for _, test := range tests {
		binary, failure, err := r.Binary(test.Package)
		if failure == nil && err == nil {
			failure = binary.Run(timeout, test.Name)
		}
		if failure != nil || err != nil {
			return test, failure, err
		}
	}
	return Test{}, nil, nil
}
