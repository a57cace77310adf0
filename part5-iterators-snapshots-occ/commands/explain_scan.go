package commands

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

func init() {
	register(func(s *Session, machine *shell.Machine) {
		machine.Add(shell.Command{
			Syntax: "EXPLAIN SCAN [from [to]]",
			Help:   "show each merged entry, and why it is emitted or skipped",
			Effect: shell.Explains,
			Run:    s.explainScan,
		})
	})
}

func (s *Session) explainScan(call *shell.Call) shell.Result {
	const entriesShown = 200
	store, ok := s.Store(call).(Iterable)
	if !ok {
		return shell.Refuse("only the engine can explain a scan")
	}

	var lines []string
	total := 0
	it := store.NewIterator(call.Arg(0), call.Arg(1))
	it.Explain(func(decision engine.Decision) {
		total++
		if total <= entriesShown {
			lines = append(lines, describeDecision(decision))
		}
	})
	rows, err := Rows(it)
	if err != nil {
		return s.done(call, err)
	}

	if total > entriesShown {
		lines = append(lines, fmt.Sprintf("and %d more; name a narrower range to see them", total-entriesShown))
	}
	return shell.Result{Kind: shell.Rows, Rows: rows, Drawing: lines}
}

var verdictTexts = map[engine.Verdict]string{
	engine.Emitted:  "emit",
	engine.TooNew:   "skip: too new",
	engine.Shadowed: "skip: shadowed",
	engine.Deleted:  "skip: deleted",
}

func describeDecision(decision engine.Decision) string {
	entry := describeEntry(decision.Entry)
	if decision.Own {
		entry = script.Brief(decision.Key.User) + " (own write)"
	}
	return fmt.Sprintf("%-21s %s", entry, verdictTexts[decision.Verdict])
}
