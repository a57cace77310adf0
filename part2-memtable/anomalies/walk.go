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
	w := &walk{db: session.DB}

	machine := session.Machine()
	machine.Add(shell.Command{Syntax: "NEXT", Run: w.next})
	machine.BeforeClose(w.close)
	demo.AddStall(env, machine)
	return machine, nil
}

// A walk goes through the live memtable. Its first step fixes its read sequence
// number, and it passes over every version that is newer than that.
type walk struct {
	db      *engine.DB
	readSeq keys.Seq
	lastKey string

	nextNode func() (entry keys.Entry, height int, ok bool) // nil until the first step
	stop     func()
}

func (w *walk) start() error {
	readSeq, nodes, err := w.db.InspectMemtable()
	if err != nil {
		return err
	}
	w.readSeq = readSeq
	w.nextNode, w.stop = iter.Pull2(nodes)
	return nil
}

func (w *walk) next(*shell.Call) shell.Result {
	if w.nextNode == nil {
		if err := w.start(); err != nil {
			return shell.Done(err)
		}
	}

	for {
		entry, _, ok := w.nextNode()
		if !ok {
			return shell.Scanned()
		}

		key := string(entry.Key.User)
		tooNew := entry.Key.Seq() > w.readSeq
		shadowed := key == w.lastKey
		if tooNew || shadowed {
			continue
		}
		w.lastKey = key
		if entry.Key.IsTombstone() {
			continue
		}

		result := shell.Scanned(shell.Row{Key: key, Value: string(entry.Value)})
		result.Remark = fmt.Sprintf("as of sequence number %d", w.readSeq)
		return result
	}
}

func (w *walk) close() {
	if w.stop != nil {
		w.stop()
	}
}
