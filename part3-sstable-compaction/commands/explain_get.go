package commands

import (
	"fmt"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/shared/shell"
)

func init() {
	register(func(s *Session, machine *shell.Machine) {
		machine.Add(shell.Command{
			Syntax: "EXPLAIN GET key",
			Help:   "show each memtable, filter and block that a read consults",
			Effect: shell.Explains,
			Run:    s.explainGet,
		})
	})
}

func (s *Session) explainGet(call *shell.Call) shell.Result {
	return drawProbes(s.DB.Explain(call.Arg(0)))
}

// drawProbes gives a read's answer, and below it a line for each place consulted.
func drawProbes(probes []engine.Probe, err error) shell.Result {
	if err != nil {
		return shell.Done(err)
	}

	result := shell.Result{Kind: shell.NotFound}
	last := probes[len(probes)-1]
	if last.Found && !last.Entry.Key.IsTombstone() {
		result = shell.Found(last.Entry.Value)
	}

	for _, probe := range probes {
		line := fmt.Sprintf("%-19s %s", placeOf(probe), outcomeOf(probe))
		result.Drawing = append(result.Drawing, line)
	}
	return result
}

func placeOf(probe engine.Probe) string {
	switch {
	case probe.Table != nil:
		return fmt.Sprintf("L%d %s", probe.Level, filename.Table(probe.Table.Number))
	case probe.Immutable:
		return "immutable memtable"
	default:
		return "memtable"
	}
}

func outcomeOf(probe engine.Probe) string {
	found := "not there"
	if probe.Found {
		found = describeEntry(probe.Entry)
	}

	switch {
	case probe.RuledOut:
		return "filter says no"
	case probe.Searched && probe.Cached:
		return fmt.Sprintf("filter says maybe; block %d, from the cache: %s", probe.Block, found)
	case probe.Searched:
		return fmt.Sprintf("filter says maybe; block %d, from the disk: %s", probe.Block, found)
	default:
		return found
	}
}
