package anomalies

import (
	"fmt"
	"iter"

	"example.com/terrace/part2-memtable/commands"
	"example.com/terrace/part2-memtable/engine"
	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// openEngine is the chapter's shell, with the commands that the scripts add.
func openEngine(env shell.Env) (*shell.Machine, error) {
	session, err := commands.NewSession(env)
	if err != nil {
		return nil, err
	}
	w := &walk{db: session.DB, stop: func() {}}
	m := session.Machine()
	m.Commands = append(m.Commands, demo.NewStall(env).Commands()...)
	m.Commands = append(m.Commands, shell.Command{Syntax: "NEXT", Run: w.next})
	m.Close = func() error {
		w.stop()
		return session.DB.Close()
	}
	return m, nil
}

// A walk goes through the live memtable, as of the moment of its first step.
type walk struct {
	db     *engine.DB
	moment keys.Seq
	pull   func() (keys.Entry, int, bool)
	stop   func()
	last   string
}

func (w *walk) next(*shell.Call) shell.Result {
	if w.pull == nil {
		moment, towers, err := w.db.InspectMemtable()
		if err != nil {
			return shell.Done(err)
		}
		w.moment = moment
		w.pull, w.stop = iter.Pull2(towers)
	}
	for e, _, ok := w.pull(); ok; e, _, ok = w.pull() {
		if e.Key.Seq() > w.moment || string(e.Key.User) == w.last {
			continue // too new, or older than the version already seen
		}
		w.last = string(e.Key.User)
		if !e.Key.IsTombstone() {
			row := shell.Row{Key: w.last, Value: string(e.Value)}
			return shell.Result{Kind: shell.Rows, Rows: []shell.Row{row}, Remark: fmt.Sprint("as of sequence number ", w.moment)}
		}
	}
	return shell.Result{Kind: shell.Rows}
}
