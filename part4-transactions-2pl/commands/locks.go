package commands

import (
	"fmt"
	"strings"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/shell"
)

func init() {
	register(func(s *Session, machine *shell.Machine) {
		machine.Add(shell.Command{
			Syntax: "LOCKS",
			Help:   "show holders, the wait queues, and who waits for whom",
			Effect: shell.Reports,
			Run:    s.locks,
		})
	})
}

func (s *Session) locks(*shell.Call) shell.Result {
	state, err := s.DB.Locks()
	if err != nil {
		return shell.Done(err)
	}

	var lines []string
	for _, held := range state.Held {
		lines = append(lines, fmt.Sprintf("%s holds %v, %v", s.labelOf(held.Holder), held.Claim, held.Mode))
	}

	queueLength := map[string]int{} // by key, so far
	for _, waiter := range state.Waiting {
		queueLength[waiter.Key]++
		place := queueLength[waiter.Key]
		lines = append(lines, fmt.Sprintf("queue %d: %s wants %v, %v, and waits for %s",
			place, s.labelOf(waiter.Party), waiter.Claim, waiter.Mode, s.labelsOf(waiter.WaitsFor)))
	}

	if len(lines) == 0 {
		lines = []string{"no locks"}
	}
	return shell.Draw(lines)
}

func (s *Session) labelsOf(parties []lock.Party) string {
	var labels []string
	for _, party := range parties {
		labels = append(labels, s.labelOf(party))
	}
	return strings.Join(labels, " and ")
}
