package lock

import (
	"maps"
	"slices"
)

// State is a copy of the lock table and the wait queues.
type State struct {
	Held    []Holding // the keys in order, and then the ranges
	Waiting []Waiter  // each key's queue, in key order, and then the ranges
}

// Holding is one owner's lock.
type Holding struct {
	Claim
	Holder Party
}

// Waiter is one request that is waiting.
type Waiter struct {
	Claim
	Party    Party
	WaitsFor []Party
}

// Inspect returns the present state.
func (m *TransactionManager) Inspect() State {
	m.mu.Lock()
	defer m.mu.Unlock()
	held := append(m.heldKeys(), m.heldRanges()...)
	return State{Held: held, Waiting: m.waiters()}
}

func (m *TransactionManager) heldKeys() []Holding {
	var held []Holding
	for _, key := range slices.Sorted(maps.Keys(m.keyVsLocksAcquiredMap)) {
		locks := m.holdersOf(key)
		if locks.writer != nil {
			claim := Claim{Key: key, Mode: Exclusive}
			held = append(held, Holding{Claim: claim, Holder: locks.writer.Party})
		}
		for _, reader := range locks.readers {
			claim := Claim{Key: key, Mode: Shared}
			held = append(held, Holding{Claim: claim, Holder: reader.Party})
		}
	}
	return held
}

func (m *TransactionManager) heldRanges() []Holding {
	var held []Holding
	for _, scanner := range m.scanners {
		for _, r := range scanner.scans.exclusive.All() {
			claim := Claim{Range: &r, Mode: Exclusive}
			held = append(held, Holding{Claim: claim, Holder: scanner.Party})
		}
		for _, claim := range sharedClaims(&scanner.scans.all) {
			isListed := scanner.scans.exclusive.Covers(*claim.Range)
			if !isListed {
				held = append(held, Holding{Claim: claim, Holder: scanner.Party})
			}
		}
	}
	return held
}

func (m *TransactionManager) waiters() []Waiter {
	var waiters []Waiter
	for _, r := range m.allRequests() {
		waiter := Waiter{Claim: r.claim, Party: r.owner.Party}
		for _, blocker := range m.blockers(r) {
			if !slices.Contains(waiter.WaitsFor, blocker.Party) {
				waiter.WaitsFor = append(waiter.WaitsFor, blocker.Party)
			}
		}
		waiters = append(waiters, waiter)
	}
	return waiters
}
