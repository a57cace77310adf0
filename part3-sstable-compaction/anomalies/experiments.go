package anomalies

import (
	"fmt"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A tree is what the scripts' extra commands need, from an exhibit or the engine.
type tree interface {
	demo.Store
	Flush() error
	// Sink sends what is in tables a long way down.
	Sink() error
	// Merge merges the newer tables, and leaves those that have sunk alone.
	Merge() error
	BlocksSearched() int64
}

// addExperiments gives a machine the commands that the scripts add.
func addExperiments(machine *shell.Machine, t tree) {
	e := &experiments{tree: t}
	machine.Add(
		demo.Action("SINK", t.Sink),
		demo.Action("MERGE", t.Merge),
		demo.Action("FLUSH 10 TABLES", e.flushTenTables),
		shell.Command{Syntax: "MISS 1000", Run: e.readAbsentKeys},
	)
}

type experiments struct {
	tree    tree
	flushed int // the tables made so far
}

// flushTenTables makes tables that all span the same range. The third one, for
// example, holds the keys 000-3 to 099-3.
func (e *experiments) flushTenTables() error {
	for range 10 {
		e.flushed++
		for i := range 100 {
			key := fmt.Sprintf("%03d-%d", i, e.flushed)
			if err := e.tree.Put(key, "value"); err != nil {
				return err
			}
		}
		if err := e.tree.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// readAbsentKeys reads keys inside that range, so only a filter can rule a table out.
func (e *experiments) readAbsentKeys(*shell.Call) shell.Result {
	const reads = 1000
	before := e.tree.BlocksSearched()
	for i := range reads {
		key := fmt.Sprintf("%03d-absent-%d", i%99, i)
		if _, _, err := e.tree.Get(key); err != nil {
			return shell.Done(err)
		}
	}

	blocks := e.tree.BlocksSearched() - before
	return shell.Result{
		Kind:   shell.Value,
		Value:  fmt.Sprintf("%.3f", float64(blocks)/reads),
		Remark: "blocks searched for each absent key",
	}
}
