// Package limit runs a program within limits that do not depend on how busy the
// machine is.
//
// A limit on the clock would stop a correct program that was only waiting for its
// turn on a processor. So we look at what the program does with its time:
//
//	it has used up its processor time     it loops
//	it has hardly used any for a while    it is stuck, unless the machine gives nobody any
package limit

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// Limits is what a program may take.
type Limits struct {
	Time   time.Duration // It may work for this long, and stand still for this long at a time.
	Memory uint64        // in bytes
}

// These errors say why a program was stopped. Only the last is not its own fault.
var (
	ErrLoops    = errors.New("it used up its processor time")
	ErrStuck    = errors.New("it stood still")
	ErrMemory   = errors.New("it took too much memory")
	ErrOverload = errors.New("this machine is too busy to tell a slow test from one that hangs")
)

// Run runs a command to its end, and returns what cmd.Wait does. If it has to stop
// the command, it returns one of this package's errors, or the context's.
func (l Limits) Run(ctx context.Context, cmd *exec.Cmd) error {
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() {
		ended <- cmd.Wait()
	}()

	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	m := meter{limits: l, lastAt: time.Now()}
	var reason error
	for reason == nil {
		select {
		case err := <-ended:
			return err
		case <-ctx.Done():
			reason = ctx.Err()
		case <-ticker.C:
			// The program may have ended this very moment, and then has no usage.
			used, err := usageOf(cmd.Process.Pid)
			if err != nil {
				used = m.last
			}
			reason = m.add(used, time.Now())
		}
	}

	_ = cmd.Process.Kill() // It fails only if the program has just ended.
	<-ended                //nolint:errcheck // The error says only that it was killed.
	if errors.Is(reason, ErrStuck) && isOverloaded() {
		return ErrOverload
	}
	return reason
}

// usage is what a process has taken so far.
type usage struct {
	processor time.Duration
	memory    uint64
}

func usageOf(pid int) (usage, error) {
	p := process.Process{Pid: int32(pid)}
	times, err := p.Times()
	if err != nil {
		return usage{}, err
	}
	memory, err := p.MemoryInfo()
	if err != nil {
		return usage{}, err
	}
	seconds := times.User + times.System
	return usage{processor: time.Duration(seconds * float64(time.Second)), memory: memory.RSS}, nil
}
