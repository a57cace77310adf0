package anomalies

import (
	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A protocol is a way to run transactions on a session's database.
type protocol struct {
	name    string // The lab's --protocol and a script's ON lines go by this.
	summary string
	level   string // the SQL isolation level that it stands for, if any

	// setUp makes what the protocol's transactions share, such as a lock table.
	setUp func(host) beginFunc
}

// A beginFunc begins a transaction. A label's first command calls it.
type beginFunc func() commands.Txn

// A host is the shell on which a protocol is set up.
type host struct {
	*commands.Session
	env     shell.Env
	machine *shell.Machine
}

// locking is the engine's no-wait 2PL.
var locking = protocol{
	name:    "locking",
	summary: "the engine, failing at once",
	level:   "Serializable",
	setUp:   func(h host) beginFunc { return h.BeginLocking },
}

// waiting is the engine's 2PL with wait queues.
var waiting = protocol{
	name:    "waiting",
	summary: "the engine, waiting for locks",
	level:   "Serializable",
	setUp:   func(h host) beginFunc { return h.BeginWaiting },
}

// open is the chapter's shell, with p as its kind of transaction.
func (p protocol) open(env shell.Env) (*shell.Machine, error) {
	session, err := commands.NewSession(env)
	if err != nil {
		return nil, err
	}
	machine := session.Machine()
	session.Begin = p.setUp(host{Session: session, env: env, machine: machine})
	return machine, nil
}

func (p protocol) trial() demo.Trial {
	return demo.Trial{Title: p.summary, Name: p.name, Open: p.open}
}

// variant is a trial of p on another script than the anomaly's own.
func (p protocol) variant(scriptName, difference string) demo.Trial {
	script := load(scriptName)
	trial := p.trial()
	trial.Title += ", " + difference
	trial.Variant = &script
	return trial
}

// onEngine is a trial of each of the engine's kinds, and then any others.
func onEngine(others ...demo.Trial) []demo.Trial {
	var trials []demo.Trial
	for _, p := range engineKinds {
		trials = append(trials, p.trial())
	}
	return append(trials, others...)
}
