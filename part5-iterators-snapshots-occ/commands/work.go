package commands

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
)

// The shell does the engine's background work itself, after each line. That
// makes a script print the same on every run.
func init() {
	registerOptions(func(_ *Session, options *engine.Options) {
		options.ManualWork = true
	})
	register(func(s *Session, machine *shell.Machine) {
		machine.Settle = s.settle
	})
}

// settle does all the work that the background goroutines would.
func (s *Session) settle() error {
	for {
		worked, err := s.DB.Step()
		if !worked {
			return nil // If the DB has failed, the command that met the failure has said so.
		}
		if err != nil {
			return err
		}
	}
}
