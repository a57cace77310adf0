package lock

import (
	"cmp"
	"slices"
)

// State is the lock table and the queues at one moment.
type State struct {
	Held    []Holding // by key
	Waiting []Waiter  // by key, and then in queue order
}

// Holding is one owner's lock.
type Holding struct {
	Claim
	Holder Party
}

// Waiter is one request in a queue.
type Waiter struct {
	Claim
	Party    Party
	WaitsFor []Party
}

// Inspect returns the present state.
func (m *TransactionManager) Inspect() (s State) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key, l := range m.keyVsLocksAcquiredMap {
		if l.writer != nil {
			s.Held = append(s.Held, Holding{Claim{Key: key, Mode: Exclusive}, l.writer.Party})
		}
		for _, reader := range l.readers {
			s.Held = append(s.Held, Holding{Claim{Key: key, Mode: Shared}, reader.Party})
		}
	}
	slices.SortStableFunc(s.Held, func(a, b Holding) int { return cmp.Compare(a.Key, b.Key) })

	for _, r := range m.requests() {
		w := Waiter{Claim: r.claim, Party: r.owner.Party}
		for o := range m.blockers(r) {
			if !slices.Contains(w.WaitsFor, o.Party) {
				w.WaitsFor = append(w.WaitsFor, o.Party)
			}
		}
		s.Waiting = append(s.Waiting, w)
	}
	return s
}
