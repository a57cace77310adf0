package shell

import (
	"cmp"
	"errors"
	"slices"

	"example.com/terrace/shared/shell/script"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// ErrExit is returned by Runner.Run when the script says EXIT.
var ErrExit = errors.New("exit")

var errClosed = errors.New("the shell is closed")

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

// Simulated returns a Config for a machine on a fresh simulated disk. The caller
// adds the Emit.
func Simulated(part int, open Opener) Config {
	return Config{Part: part, Open: open, Dir: "db", Sim: simdisk.New()}
}

// Runner runs lines in a fixed order. Each command is a coroutine: it runs
// until it ends or has to wait, and only one runs at a time. So there are no
// races, no timeouts, and nothing that can hang.
type Runner struct {
	cfg      Config
	machine  *Machine
	commands []Command // the machine's and the runner's own
	broken   error     // why there is no machine, if it is closed or failed to reopen

	clients map[string]*client // by label
	waiting []*client          // in the order in which they began to wait
	current *task              // the one that is running
}

// Start opens the machine.
func Start(cfg Config) (*Runner, error) {
	r := &Runner{cfg: cfg}
	if err := r.open(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Runner) open() error {
	r.clients = map[string]*client{}
	r.waiting = nil

	env := Env{FS: vfs.OS{}, Dir: r.cfg.Dir, ReadOnly: r.cfg.ReadOnly, Wait: r.wait}
	if r.cfg.Sim != nil {
		env.FS = r.cfg.Sim
		env.Sim = r.cfg.Sim
	}

	machine, err := r.cfg.Open(env)
	r.broken = err
	if err != nil {
		return err
	}
	r.machine = machine
	r.commands = slices.Concat(machine.Commands, r.builtins())
	return nil
}

// Run runs one line, and then every waiting command that it sets free.
func (r *Runner) Run(line script.Line) error {
	if !line.IsCommand() {
		return nil
	}

	s, err := r.prepare(line)
	switch {
	case err != nil:
		return r.emit(s, Done(err))
	case s.command.Effect == Exits:
		return ErrExit
	case s.command.Effect.belongsToNoClient():
		result := s.command.Run(s.call())
		return r.emit(s, result)
	case r.broken != nil:
		return r.emit(s, Done(r.broken))
	default:
		return r.submit(s)
	}
}

// EffectOf says what a line would do, without running it. It gives Other for
// a line that fits no command; Run would say what is wrong with that.
func (r *Runner) EffectOf(line script.Line) Effect {
	if !line.IsCommand() {
		return Other
	}
	s, _ := r.prepare(line)
	if s.crashDuring {
		return Restarts
	}
	return s.command.Effect
}

// submit hands a step to its client, and runs all that can run.
func (r *Runner) submit(s *step) error {
	c := r.clientFor(s.line.Label)
	c.queue = append(c.queue, s)
	if c.task != nil {
		ahead := c.task.step.line
		return r.emitBlocked(s, "behind "+ahead.Command())
	}

	for c != nil {
		if err := r.advance(c); err != nil {
			return err
		}
		c = r.nextToResume()
	}
	return r.settle(s.line)
}

// nextToResume takes out the first of the waiting clients whose wait is over.
// It returns nil if there is none.
func (r *Runner) nextToResume() *client {
	for i, c := range r.waiting {
		if c.task.waitIsOver() {
			r.waiting = slices.Delete(r.waiting, i, i+1)
			return c
		}
	}
	return nil
}

// settle finishes the background work that a line has left. A failure is
// reported as if it were that of a command called "background work".
func (r *Runner) settle(after script.Line) error {
	if r.broken != nil || r.machine.Settle == nil {
		return nil
	}
	if err := r.machine.Settle(); err != nil {
		line := script.Line{Number: after.Number, Words: script.Keywords("background", "work")}
		return r.emit(&step{line: line}, Done(err))
	}
	return nil
}

// Finish is the end of input: it rolls back what is open, and says so.
func (r *Runner) Finish() error {
	// A rollback can set a waiting client free, which then is open in its turn.
	for len(r.openClients()) > 0 {
		if err := r.endOpenClients(); err != nil {
			return err
		}
	}

	stuck := Result{Kind: Blocked, Remark: "for ever: nobody is left to set it free"}
	for _, c := range r.waiting {
		if err := r.emit(c.task.step, stuck); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) endOpenClients() error {
	for _, c := range r.openClients() {
		if !r.isOpen(c) || c.task != nil {
			continue // An earlier rollback has let it move on.
		}

		s, err := r.endingStep(c)
		if err != nil {
			return err
		}
		s.remark = "still open at the end of input"
		c.txn.skipping = false
		if err := r.submit(s); err != nil {
			return err
		}
	}
	return nil
}

// openClients lists the clients that hold something and are not waiting.
func (r *Runner) openClients() []*client {
	var open []*client
	for _, c := range r.clients {
		if c.task == nil && r.isOpen(c) {
			open = append(open, c)
		}
	}
	slices.SortFunc(open, func(a, b *client) int {
		return cmp.Compare(a.rank, b.rank)
	})
	return open
}

// isOpen reports whether the machine has a transaction or a snapshot for the client.
func (r *Runner) isOpen(c *client) bool {
	if r.broken != nil || r.machine.Ending == nil {
		return false
	}
	return r.machine.Ending(c.label) != ""
}

// endingStep returns the step that lets go of what an open client holds.
func (r *Runner) endingStep(c *client) (*step, error) {
	command := r.machine.Ending(c.label)
	return r.prepare(script.Line{Label: c.label, Words: script.Keywords(command)})
}

// Close closes the machine. Commands that are still waiting never happen.
func (r *Runner) Close() error {
	if r.broken != nil {
		return nil
	}
	r.broken = errClosed
	err := r.machine.Close()

	for _, c := range r.waiting {
		r.current = c.task
		c.task.abandon()
	}
	r.waiting = nil
	return err
}
