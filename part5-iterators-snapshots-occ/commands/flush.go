package commands

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
)

func init() {
	registerOptions(func(_ *Session, options *engine.Options) {
		options.MemtableSize = 1 << 20 // A small memtable fills up with little data.
	})
	register(func(s *Session, machine *shell.Machine) {
		machine.Add(shell.Command{
			Syntax: "FLUSH",
			Help:   "write the memtable out as a table",
			Effect: shell.Maintains,
			Run:    s.flush,
		})
	})
}

func (s *Session) flush(*shell.Call) shell.Result {
	return shell.Done(s.DB.Flush())
}
