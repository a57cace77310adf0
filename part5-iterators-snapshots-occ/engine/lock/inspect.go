package lock

import (
	"cmp"
	"maps"
	"slices"
)

// State is the lock table and the queue at one moment.
type State struct {
	Held    []Holding // keys in order, and then ranges
	Waiting []Waiter  // in queue order
}

// Holding is one owner's lock.
type Holding struct {
	Claim
	Holder Party
}

// Waiter is one request in the queue.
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
	for _, o := range slices.SortedFunc(maps.Keys(m.footprints), byID) {
		for _, r := range m.footprints[o].scanned.All() {
			s.Held = append(s.Held, Holding{Claim{Range: &r}, o.Party})
		}
	}

	for _, r := range m.queue {
		w := Waiter{Claim: r.stuck, Party: r.owner.Party}
		for o := range m.blockers(r) {
			if !slices.Contains(w.WaitsFor, o.Party) {
				w.WaitsFor = append(w.WaitsFor, o.Party)
			}
		}
		s.Waiting = append(s.Waiting, w)
	}
	return s
}
