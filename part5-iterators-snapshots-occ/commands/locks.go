package commands

import (
	"fmt"
	"strings"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/shell"
)

// OnWait suspends the command that has to wait, so that the script can go on.
func (s *Session) OnWait(w lock.Wait) {
	if !w.Resuming {
		s.env.Wait(w.Over, "waits for "+s.name(w.For))
	}
}

// name is what a script calls a party.
func (s *Session) name(p lock.Party) string {
	for label, txn := range s.txns {
		if txn.ID() == p.ID {
			return label
		}
	}
	return "a plain write"
}

func (s *Session) locks(*shell.Call) shell.Result {
	state, err := s.DB.Locks()
	if err != nil {
		return shell.Done(err)
	}
	var lines []string
	for _, h := range state.Held {
		lines = append(lines, fmt.Sprintf("%s holds %v, %v", s.name(h.Holder), h.Claim, h.Mode))
	}
	places := map[string]int{} // how many are in the queue for each key so far
	for _, w := range state.Waiting {
		places[w.Key]++
		var names []string
		for _, p := range w.WaitsFor {
			names = append(names, s.name(p))
		}
		lines = append(lines, fmt.Sprintf("queue %d: %s wants %v, %v, and waits for %s", places[w.Key], s.name(w.Party), w.Claim, w.Mode, strings.Join(names, " and ")))
	}
	if len(lines) == 0 {
		lines = []string{"no locks"}
	}
	return shell.Draw(lines)
}
