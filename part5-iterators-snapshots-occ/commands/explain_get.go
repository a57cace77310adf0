package commands

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/shared/shell"
)

func (s *Session) explainGet(call *shell.Call) shell.Result {
	if snap, ok := s.txns[call.Label].(snapshot); ok {
		return drawProbes(snap.Explain(call.Arg(0)))
	}
	if call.Label != "" {
		return shell.Refuse("EXPLAIN does not see into a transaction; leave out the label")
	}
	return drawProbes(s.DB.Explain(call.Arg(0)))
}

func drawProbes(probes []engine.Probe, err error) shell.Result {
	if err != nil {
		return shell.Done(err)
	}
	result := shell.Result{Kind: shell.NotFound}
	if last := probes[len(probes)-1]; last.Found && !last.Entry.Key.IsTombstone() {
		result = shell.Found(last.Entry.Value)
	}
	for _, p := range probes {
		result.Drawing = append(result.Drawing, fmt.Sprintf("%-19s %s", place(p), outcome(p)))
	}
	return result
}

func place(p engine.Probe) string {
	switch {
	case p.Table != nil:
		return fmt.Sprintf("L%d %s", p.Level, filename.Table(p.Table.Number))
	case p.Immutable:
		return "immutable memtable"
	default:
		return "memtable"
	}
}

func outcome(p engine.Probe) string {
	found := "not there"
	if p.Found {
		found = describeEntry(p.Entry)
	}
	switch {
	case p.RuledOut:
		return "filter says no"
	case p.Searched && p.Cached:
		return fmt.Sprintf("filter says maybe; block %d, from the cache: %s", p.Block, found)
	case p.Searched:
		return fmt.Sprintf("filter says maybe; block %d, from the disk: %s", p.Block, found)
	default:
		return found
	}
}
