package commands

import (
	"context"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/shell"
)

func init() {
	// A command that waits is suspended, for as long as the script likes.
	registerOptions(func(s *Session, options *engine.Options) {
		options.LockTimeout = -1
		options.OnWait = s.OnWait
	})
	register(func(s *Session, machine *shell.Machine) {
		machine.Add(shell.Command{
			Syntax: "BEGIN WAITING",
			Help:   "start one that queues for its locks",
			Effect: shell.Begins,
			Run:    s.beginWaiting,
		})
	})
}

// BeginWaiting starts a 2PL transaction that joins the wait queue of a taken lock.
func (s *Session) BeginWaiting() Txn {
	return s.DB.BeginWaiting(context.Background())
}

func (s *Session) beginWaiting(call *shell.Call) shell.Result {
	return s.beginWith(call, s.BeginWaiting)
}

// OnWait suspends the command that has to wait, so that the script can go on.
func (s *Session) OnWait(wait lock.Wait) {
	if !wait.Resuming {
		s.env.Wait(wait.Over, "waits for "+s.labelOf(wait.For))
	}
}
