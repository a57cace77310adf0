package shell

import "iter"

// A task is a command that has started and not yet ended. It is a coroutine,
// so it can stop in the middle of the engine's code and go on later:
//
//	the runner                the command
//	resume() ───────────────► runs, and finds its lock taken
//	gets "waits for T1" ◄──── suspend("waits for T1")
//	runs T1: COMMIT
//	resume() ───────────────► has the lock, and runs to its end
type task struct {
	step   *step
	result Result // set when the command ends

	resume  func() (why string, blocked bool) // runs it until it ends or waits
	abandon func()                            // makes its Wait return false
	suspend func(why string) bool             // called by the command itself, to wait
	over    <-chan struct{}                   // closed when the wait is over

	stopProgress func()
}

// newTask makes a coroutine of a command. Nothing runs until resume.
func (r *Runner) newTask(s *step, call *Call) *task {
	t := &task{step: s}
	call.Progress = func(status func() string) {
		if r.cfg.Progress != nil {
			t.stopProgress = r.cfg.Progress(status)
		}
	}

	// To iter.Pull, a command is a sequence of reasons to wait.
	reasons := func(yield func(why string) bool) {
		t.suspend = yield
		t.result = s.command.Run(call)
	}
	t.resume, t.abandon = iter.Pull(reasons)
	return t
}

// proceed runs a task until it ends, or until it waits and says why.
func (r *Runner) proceed(t *task) (why string, blocked bool) {
	r.current = t
	why, blocked = t.resume()

	if t.stopProgress != nil {
		t.stopProgress()
		t.stopProgress = nil
	}
	return why, blocked
}

// wait is Env.Wait. Only one task runs at a time, so the caller is r.current.
func (r *Runner) wait(over <-chan struct{}, why string) bool {
	t := r.current
	t.over = over
	return t.suspend(why)
}

func (t *task) waitIsOver() bool {
	select {
	case <-t.over:
		return true
	default:
		return false
	}
}
