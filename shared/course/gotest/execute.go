package gotest

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"time"
)

// Go runs the go command in dir, and returns what it printed.
func Go(dir string, args ...string) (string, error) {
	// The compiler is a fifth faster if it collects its garbage less often.
	env := []string{"GOGC=400"}
	out, err := execute(dir, env, 20*time.Minute, "go", args...)
	return withRealNames(out), err
}

// execute runs a program in dir, and returns what it printed. If it has to kill
// the program, the error is context.DeadlineExceeded.
func execute(dir string, env []string, timeout time.Duration, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()

	var out boundedBuffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOWORK=off"}, env)
	cmd.Stdout = &out
	cmd.Stderr = &out
	cmd.WaitDelay = time.Second // A child of the program may keep its output open.

	err := cmd.Run()
	return out.String(), errors.Join(err, ctx.Err())
}

// A boundedBuffer keeps the start and the end of what is written to it, so that
// code that prints without end cannot fill the memory.
type boundedBuffer struct {
	head []byte
	tail []byte
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	const limit = 1 << 20
	if len(b.head) < limit {
		b.head = append(b.head, p...)
		return len(p), nil
	}

	b.tail = append(b.tail, p...)
	if len(b.tail) > 2*limit {
		b.tail = slices.Clone(b.tail[limit:])
	}
	return len(p), nil
}

func (b *boundedBuffer) String() string {
	return string(b.head) + string(b.tail)
}
