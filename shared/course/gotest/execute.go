package gotest

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"slices"
	"time"
)

// Go runs the go command in dir, and returns what it printed.
func Go(dir string, args ...string) (string, error) {
	env := []string{
		// What is built here also runs here, whatever the user last built for.
		"GOOS=" + runtime.GOOS,
		"GOARCH=" + runtime.GOARCH,
		// The compiler is a fifth faster if it collects its garbage less often.
		"GOGC=400",
	}
	out, err := execute(dir, env, 20*time.Minute, "go", args...)
	return withRealNames(out), err
}

// execute runs a program in dir, and returns what it printed. If it has to kill
// the program, the error is context.DeadlineExceeded.
func execute(dir string, env []string, timeout time.Duration, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()

	var out Output
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOWORK=off"}, env)
	cmd.Stdout = &out
	cmd.Stderr = &out
	cmd.WaitDelay = time.Second // A child of the program may keep its output open.

	err := cmd.Run()
	return out.String(), errors.Join(err, ctx.Err())
}
