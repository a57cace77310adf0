package commands

import (
	"errors"
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

// Iterable is the DB, a snapshot, or one of the engine's transactions.
type Iterable interface {
	NewIterator(lower, upper []byte) *engine.DBIter
}

// Scanner is an exhibit's transaction, which reads ranges in its own way.
type Scanner interface {
	Scan(lower, upper []byte) ([]shell.Row, error)
}

// Scan reads a range from a Store that is Iterable or a Scanner.
func Scan(store Store, lower, upper []byte) ([]shell.Row, error) {
	switch store := store.(type) {
	case Scanner:
		return store.Scan(lower, upper)
	case Iterable:
		return Rows(store.NewIterator(lower, upper))
	default:
		return nil, errors.ErrUnsupported
	}
}

// Rows reads an iterator to its end, and closes it.
func Rows(it *engine.DBIter) (rows []shell.Row, err error) {
	for key, value := range it.All() {
		rows = append(rows, shell.Row{Key: string(key), Value: string(value)})
	}
	return rows, it.Close()
}

func (s *Session) scan(call *shell.Call) shell.Result {
	rows, err := Scan(s.Store(call), call.Arg(0), call.Arg(1))
	if err != nil {
		return s.done(call, err)
	}
	return shell.Result{Kind: shell.Rows, Rows: rows}
}

var reasons = map[engine.Verdict]string{
	engine.Emitted:  "emit",
	engine.TooNew:   "skip: too new",
	engine.Shadowed: "skip: shadowed",
	engine.Deleted:  "skip: deleted",
}

func (s *Session) explainScan(call *shell.Call) shell.Result {
	const shown = 200
	store, ok := s.Store(call).(Iterable)
	if !ok {
		return shell.Refuse("only the engine can explain a scan")
	}
	var lines []string
	total := 0
	it := store.NewIterator(call.Arg(0), call.Arg(1))
	it.Explain(func(d engine.Decision) {
		total++
		if total > shown {
			return
		}
		entry := describeEntry(d.Entry)
		if d.Own {
			entry = script.Brief(d.Key.User) + " (own write)"
		}
		lines = append(lines, fmt.Sprintf("%-21s %s", entry, reasons[d.Verdict]))
	})
	rows, err := Rows(it)
	if err != nil {
		return s.done(call, err)
	}
	if total > shown {
		lines = append(lines, fmt.Sprintf("and %d more; name a narrower range to see them", total-shown))
	}
	return shell.Result{Kind: shell.Rows, Rows: rows, Drawing: lines}
}
