package lock_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

// isRightVictim reports whether an error gives a real cycle through closer, from its
// youngest owner on.
func (m *queueModel) isRightVictim(victim, closer uint64, err *lock.ConflictError) bool {
	var ids []uint64
	for i, party := range err.Cycle {
		next := err.Cycle[(i+1)%len(err.Cycle)]
		if slices.Contains(ids, party.ID) || !slices.Contains(m.arrows(party.ID), next.ID) {
			return false
		}
		ids = append(ids, party.ID)
	}
	if !slices.Contains(ids, closer) || ids[0] != victim || slices.Max(ids) != victim {
		return false
	}
	return err.Holder == err.Cycle[1] && err.Claim == m.waiting[m.placeOf(victim)].Claim
}

// withoutVictims returns the model as it is once the victims have been aborted. A search
// may find the cycles in any order, so it tries each. It returns nil if there is no order
// in which each victim is right, and which leaves no cycle.
func (m *queueModel) withoutVictims(closer uint64, victims map[uint64]*lock.ConflictError) *queueModel {
	isFinished := !m.isOnCycle(closer)
	for id, err := range victims {
		if errors.Is(m.results[id], err) {
			continue
		}
		isFinished = false
		if !m.isRightVictim(id, closer, err) {
			continue
		}
		next := m.clone()
		next.endWait(id, err)
		next.serve()
		next = next.withoutVictims(closer, victims)
		if next != nil {
			return next
		}
	}
	if isFinished {
		return m
	}
	return nil
}

// askIntoDeadlock makes a claim that closes one cycle or more, and checks the victims.
func (r *randomRun) askIntoDeadlock(owner *lock.Owner, claim lock.Claim) {
	request, err := r.GrantOrEnqueue(owner, claim)

	victims := map[uint64]*lock.ConflictError{}
	for _, w := range r.model.waiting {
		result := err
		if w.Party != owner.Party {
			result = resultOf(r.requests[w.Party.ID])
		}
		if result != nil && !errors.Is(result, errStillWaiting) {
			victims[w.Party.ID] = conflictIn(r.t, result, lock.ErrDeadlock)
		}
	}
	r.model = r.model.withoutVictims(owner.ID, victims)
	require.NotNil(r.t, r.model, "each victim must be the youngest on a cycle, and no cycle may be left; the victims are %v, %v", victims, r.steps)

	isWaiting := r.model.placeOf(owner.ID) >= 0
	require.Equal(r.t, isWaiting, request != nil, "whether grantOrEnqueue returns a request, which is only for a wait that goes on, %v", r.steps)
	if isWaiting {
		r.requests[owner.ID] = request
	}

	for _, holder := range r.owners {
		var want []lock.Claim
		for _, h := range r.model.table {
			if h.Holder == holder.Party {
				want = append(want, h.Claim)
			}
		}
		requireSameItems(r.t, want, r.ClaimsOf(holder), "claimsOf "+holder.String(), r.steps)
	}
}

func TestRandomDeadlocksEachCostTheYoungestOnTheCycle(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		for seed := range 48 {
			run := newRandomRun(t, seed)
			run.closeCycle = run.askIntoDeadlock
			for range 70 {
				run.step()
			}
		}
	})
}
