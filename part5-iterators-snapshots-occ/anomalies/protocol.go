package anomalies

import (
	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A protocol is a way to run transactions on a session's database.
type protocol struct {
	name, summary string
	// setUp returns what a label's first command calls to begin.
	setUp func(bench) (begin func() commands.Txn)
}

// A bench is what a protocol is set up on.
type bench struct {
	*commands.Session
	env     shell.Env
	machine *shell.Machine
}

// onClose adds a step to the closing of the session.
func (b bench) onClose(step func()) {
	rest := b.machine.Close
	b.machine.Close = func() error {
		step()
		return rest()
	}
}

var (
	locking = protocol{"locking", "the engine, failing at once", func(b bench) func() commands.Txn { return b.BeginLocking }}
	waiting = protocol{"waiting", "the engine, waiting for locks", func(b bench) func() commands.Txn { return b.BeginWaiting }}
)

// open is the chapter's shell, with p as its kind of transaction.
func (p protocol) open(env shell.Env) (*shell.Machine, error) {
	session, err := commands.NewSession(env)
	if err != nil {
		return nil, err
	}
	b := bench{session, env, session.Machine()}
	session.Begin = p.setUp(b)
	return b.machine, nil
}

func (p protocol) trial() demo.Trial { return demo.Trial{Title: p.summary, Open: p.open} }

// instead is a trial of p on another script than the anomaly's own.
func (p protocol) instead(script, how string) demo.Trial {
	return demo.Trial{Title: p.summary + ", " + how, Open: p.open, Script: scripts.Named(script)}
}

// onEngine is a trial of each of the engine's kinds, and then any others.
func onEngine(more ...demo.Trial) (trials []demo.Trial) {
	for _, p := range engineKinds {
		trials = append(trials, p.trial())
	}
	return append(trials, more...)
}
