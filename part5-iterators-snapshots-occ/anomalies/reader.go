package anomalies

import (
	"fmt"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A reader is the chapter's shell with an iterator that a script can step,
// and with no background work. Its fields put a flaw into its reading.
type reader struct {
	scan     func(rows []shell.Row, d engine.Decision) []shell.Row // builds a scan's result from the raw stream
	drifting bool                                                  // NEXT opens a new iterator each time

	db *engine.DB
	it *engine.DBIter
}

func everyVersion(rows []shell.Row, d engine.Decision) []shell.Row {
	if d.Verdict == engine.TooNew || d.Key.IsTombstone() {
		return rows
	}
	return append(rows, shell.Row{Key: string(d.Key.User), Value: string(d.Value)})
}

func firstValue(rows []shell.Row, d engine.Decision) []shell.Row {
	return slices.CompactFunc(everyVersion(rows, d), func(a, b shell.Row) bool { return a.Key == b.Key })
}

func (r reader) trial(title string) demo.Trial { return demo.Trial{Title: title, Open: r.open} }

func (r reader) open(env shell.Env) (*shell.Machine, error) {
	session, err := commands.NewSession(env)
	if err != nil {
		return nil, err
	}
	r.db = session.DB
	m := session.Machine()
	m.Settle = nil
	m.Ending = nil // these scripts are about what is left lying around
	m.Commands = append(m.Commands,
		demo.Action("ROTATE", r.db.Rotate),
		demo.Action("CLOSE", func() error { return r.it.Close() }),
		shell.Command{Syntax: "NEXT", Run: r.next},
		shell.Command{Syntax: "DISK", Run: r.disk},
	)
	if r.scan != nil {
		scan := func(call *shell.Call) shell.Result { return r.flawedScan(session.Store(call), call) }
		m.Commands = slices.Insert(m.Commands, 0, shell.Command{Syntax: "EXPLAIN SCAN [from [to]]", Run: scan})
	}
	return m, nil
}

func (r *reader) flawedScan(store commands.Store, call *shell.Call) shell.Result {
	result := shell.Result{Kind: shell.Rows}
	it := store.(commands.Iterable).NewIterator(call.Arg(0), call.Arg(1))
	it.Explain(func(d engine.Decision) { result.Rows = r.scan(result.Rows, d) })
	if _, err := commands.Rows(it); err != nil {
		return shell.Done(err)
	}
	return result
}

func (r *reader) next(*shell.Call) shell.Result {
	switch {
	case r.it == nil:
		r.it = r.db.NewIterator(nil, nil)
		r.it.First()
	case r.drifting:
		after := append(r.it.Key(), 0)
		if err := r.it.Close(); err != nil {
			return shell.Done(err)
		}
		r.it = r.db.NewIterator(after, nil)
		r.it.First()
	default:
		r.it.Next()
	}
	if !r.it.Valid() {
		return shell.Result{Kind: shell.Rows}
	}
	return shell.Result{Kind: shell.Rows, Rows: []shell.Row{{Key: string(r.it.Key()), Value: string(r.it.Value())}}}
}

func (r *reader) disk(*shell.Call) shell.Result {
	s := r.db.Stats()
	total := s.PinnedTableBytes
	remark := "bytes of tables"
	for _, level := range s.Levels {
		total += level.Bytes
	}
	if s.Snapshots > 0 {
		remark += fmt.Sprintf("; the oldest snapshot is %s behind", shell.Count(s.SnapshotAge, "write"))
	}
	if s.Iterators > 0 {
		remark += fmt.Sprintf("; an iterator pins %s of them, and %s of memory", shell.Bytes(s.PinnedTableBytes), shell.Bytes(s.PinnedMemtableBytes))
	}
	return shell.Result{Kind: shell.Value, Value: fmt.Sprint(total), Remark: remark}
}
