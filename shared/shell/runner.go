package shell

import (
	"errors"
	"slices"

	"example.com/terrace/shared/shell/script"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// ErrExit is returned by Runner.Run when the script says EXIT.
var ErrExit = errors.New("exit")

// Config says what a Runner runs, and where its output goes.
type Config struct {
	Part int // the chapter, for telling which commands are yet to come
	Open Opener
	Dir  string
	Sim  *simdisk.Disk // nil means the real disk

	ReadOnly bool // nothing may be written to Dir

	// Emit receives all that happens. An error from it stops the run.
	Emit func(Event) error
	// Progress, if set, starts showing a status; its result stops that.
	Progress func(status func() string) (stop func())
	// Schedule says that the script was not written for this Machine alone,
	// so an aborted transaction skips the rest of its steps.
	Schedule bool
}

// Runner runs lines in a fixed order. Each command is a coroutine: it runs
// until it ends or has to wait, and only one runs at a time. So there are no
// races, no timeouts, and nothing that can hang.
type Runner struct {
	cfg      Config
	machine  *Machine
	commands []Command // the machine's and the runner's own
	broken   error     // why there is no machine, if it failed to reopen

	clients map[string]*client // by label
	waiting []*client          // in the order in which they began to wait
	current *task
}

// Start opens the machine.
func Start(cfg Config) (*Runner, error) {
	r := &Runner{cfg: cfg}
	return r, r.open()
}

func (r *Runner) open() error {
	r.clients = map[string]*client{}
	r.waiting = nil
	env := Env{FS: vfs.OS{}, Dir: r.cfg.Dir, Sim: r.cfg.Sim, ReadOnly: r.cfg.ReadOnly, Wait: r.wait}
	if r.cfg.Sim != nil {
		env.FS = r.cfg.Sim
	}
	r.machine, r.broken = r.cfg.Open(env)
	if r.broken == nil {
		r.commands = slices.Concat(r.machine.Commands, r.builtins())
	}
	return r.broken
}

// Run runs one line, and then every waiting command that it sets free.
func (r *Runner) Run(line script.Line) error {
	if len(line.Words) == 0 {
		return nil
	}
	s, err := r.prepare(line)
	switch {
	case err != nil:
		return r.cfg.Emit(s.event(Done(err)))
	case s.line.Is("EXIT"):
		return ErrExit
	case s.global:
		return r.cfg.Emit(s.event(s.command.Run(&Call{Args: s.args})))
	case r.broken != nil:
		return r.cfg.Emit(s.event(Done(r.broken)))
	}
	return r.submit(s)
}

func (r *Runner) submit(s *step) error {
	c := r.client(s.line.Label)
	c.queue = append(c.queue, s)
	if c.task != nil {
		s.waited = true
		return r.cfg.Emit(Event{Line: s.line, Result: Result{Kind: Blocked, Remark: "behind " + c.task.step.line.Command()}})
	}
	for c != nil {
		if err := r.advance(c); err != nil {
			return err
		}
		c = r.nextToResume()
	}
	if r.broken == nil && r.machine.Settle != nil {
		if err := r.machine.Settle(); err != nil {
			work := step{line: script.Line{Number: s.line.Number, Words: []script.Word{{Text: "background"}, {Text: "work"}}}}
			return r.cfg.Emit(work.event(Done(err)))
		}
	}
	return nil
}

func (r *Runner) nextToResume() *client {
	for i, c := range r.waiting {
		select {
		case <-c.task.over:
			r.waiting = slices.Delete(r.waiting, i, i+1)
			return c
		default:
		}
	}
	return nil
}

// Finish is the end of input: it rolls back what is open, and says so.
func (r *Runner) Finish() error {
	for open := r.openClients(); len(open) > 0; open = r.openClients() {
		for _, c := range open {
			ending := r.ending(c)
			if ending == "" || c.task != nil {
				continue // an earlier rollback let it move on
			}
			c.skipping = false
			s, err := r.prepare(script.Line{Label: c.label, Words: []script.Word{{Text: ending}}})
			if err != nil {
				return err
			}
			s.remark = "still open at the end of input"
			if err := r.submit(s); err != nil {
				return err
			}
		}
	}
	for _, c := range r.waiting {
		e := c.task.step.event(Result{Kind: Blocked, Remark: "for ever: nobody is left to set it free"})
		if err := r.cfg.Emit(e); err != nil {
			return err
		}
	}
	return nil
}

// openClients lists the clients that hold something and are not waiting.
func (r *Runner) openClients() (open []*client) {
	for _, c := range r.clients {
		if c.task == nil && r.ending(c) != "" {
			open = append(open, c)
		}
	}
	slices.SortFunc(open, func(a, b *client) int { return a.rank - b.rank })
	return open
}

func (r *Runner) ending(c *client) string {
	if r.broken != nil || r.machine.Ending == nil {
		return ""
	}
	return r.machine.Ending(c.label)
}

// Close closes the machine. Commands that are still waiting never happen.
func (r *Runner) Close() error {
	if r.broken != nil {
		return nil
	}
	r.broken = errors.New("the shell is closed")
	err := r.machine.Close()
	for _, c := range r.waiting {
		r.current = c.task
		c.task.abandon()
	}
	r.waiting = nil
	return err
}
