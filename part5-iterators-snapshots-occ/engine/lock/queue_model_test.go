package lock_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

// A queueModel adds waiting to a tableModel. One list stands for all the wait queues.
type queueModel struct {
	table   tableModel
	waiting []lock.Waiter
	results map[uint64]error // how each owner's last wait has ended
}

func (m *queueModel) clone() *queueModel {
	return &queueModel{table: slices.Clone(m.table), waiting: slices.Clone(m.waiting), results: maps.Clone(m.results)}
}

// placeOf returns the index of an owner's request, or -1.
func (m *queueModel) placeOf(id uint64) int {
	return slices.IndexFunc(m.waiting, func(w lock.Waiter) bool { return w.Party.ID == id })
}

// frontOf returns the index of the first request for a key, or -1.
func (m *queueModel) frontOf(key string) int {
	return slices.IndexFunc(m.waiting, func(w lock.Waiter) bool { return w.Key == key })
}

// ask grants a claim, or else puts it in its queue.
func (m *queueModel) ask(party lock.Party, claim lock.Claim) {
	delete(m.results, party.ID)
	goesFirst := m.frontOf(claim.Key) < 0 || m.table.find(party, claim.Key) >= 0
	request := lock.Waiter{Claim: claim, Party: party}
	if !goesFirst {
		m.waiting = append(m.waiting, request)
	} else if !m.table.grant(party, claim) {
		m.waiting = slices.Insert(m.waiting, 0, request)
	}
}

// endWait takes an owner's request out of its queue, if it has one.
func (m *queueModel) endWait(id uint64, err error) {
	i := m.placeOf(id)
	if i >= 0 {
		m.waiting = slices.Delete(m.waiting, i, i+1)
		m.results[id] = err
	}
}

// serve serves every queue.
func (m *queueModel) serve() {
	for _, w := range slices.Clone(m.waiting) {
		isFront := m.frontOf(w.Key) == m.placeOf(w.Party.ID)
		if isFront && m.table.grant(w.Party, w.Claim) {
			m.endWait(w.Party.ID, nil)
		}
	}
}

// arrows returns the holders that an owner waits for, and then perhaps the front of its queue.
func (m *queueModel) arrows(id uint64) []uint64 {
	i := m.placeOf(id)
	if i < 0 {
		return nil
	}
	w := m.waiting[i]
	ids := m.table.inTheWay(w.Party, w.Claim)
	front := m.waiting[m.frontOf(w.Key)]
	bothShared := front.Mode == lock.Shared && w.Mode == lock.Shared
	if front.Party != w.Party && !bothShared && !slices.Contains(ids, front.Party.ID) {
		ids = append(ids, front.Party.ID)
	}
	return ids
}

// reachable returns all to whom the arrows lead from an owner. On a cycle, that owner is one.
func (m *queueModel) reachable(id uint64) []uint64 {
	reached := m.arrows(id)
	for i := 0; i < len(reached); i++ {
		for _, next := range m.arrows(reached[i]) {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return reached
}

func (m *queueModel) isOnCycle(id uint64) bool { return slices.Contains(m.reachable(id), id) }

// A randomRun makes the same random steps on a manager and on a model. Nobody sleeps in it:
// it calls grantOrEnqueue, and keeps the requests.
type randomRun struct {
	testManager
	random   *rand.Rand
	keys     []string
	owners   []*lock.Owner
	requests map[uint64]*lock.Request // each owner's last request
	refusals map[lock.Mode]error
	model    *queueModel
	steps    history

	// closeCycle makes a claim that leads to a deadlock. If it is nil, such claims are left out.
	closeCycle func(owner *lock.Owner, claim lock.Claim)
}

func newRandomRun(t *testing.T, seed int) *randomRun {
	r := &randomRun{
		testManager: newTestManager(t),
		random:      rand.New(rand.NewPCG(uint64(seed), 4)),
		keys:        []string{"a", "b", "c"}[:1+seed%3],
		requests:    map[uint64]*lock.Request{},
		refusals:    map[lock.Mode]error{},
		model:       &queueModel{results: map[uint64]error{}},
	}
	kinds := []lock.Kind{lock.Waiting, lock.Waiting, lock.Waiting, lock.PlainWrite, lock.NoWait}
	for range 3 + seed/8 {
		r.owners = append(r.owners, r.NewOwner(kinds[r.random.IntN(len(kinds))]))
	}
	return r
}

// step lets a random owner do something, and then compares the manager with the model.
func (r *randomRun) step() {
	owner := r.owners[r.random.IntN(len(r.owners))]
	isWaiting := r.model.placeOf(owner.ID) >= 0
	choice := r.random.IntN(10)
	switch {
	case choice == 0 && r.requests[owner.ID] != nil:
		r.steps = append(r.steps, fmt.Sprint(owner.Party, " gives up its last request"))
		r.GiveUp(r.requests[owner.ID], context.Canceled)
		r.model.endWait(owner.ID, context.Canceled)
	case isWaiting:
		return
	case choice <= 2:
		r.steps = append(r.steps, fmt.Sprint(owner.Party, " releases its locks"))
		r.ReleaseAllLocks(owner)
		r.model.table.release(owner.Party)
	default:
		r.ask(owner, randomClaimOn(r.random, r.keys))
	}
	r.model.serve()
	r.compare()
}

func (r *randomRun) ask(owner *lock.Owner, claim lock.Claim) {
	refusal := r.refusals[claim.Mode]
	next := r.model.clone()
	if refusal == nil {
		next.ask(owner.Party, claim)
	}
	isDeadlock := owner.Kind != lock.NoWait && next.isOnCycle(owner.ID)
	if isDeadlock && r.closeCycle == nil {
		return
	}
	r.model = next
	delete(r.requests, owner.ID)
	r.steps.add("%v asks for %s", owner, claim)
	if isDeadlock {
		r.closeCycle(owner, claim)
		return
	}

	request, err := r.GrantOrEnqueue(owner, claim)

	firstInTheWay := r.model.table.inTheWay(owner.Party, claim)
	if len(firstInTheWay) == 0 {
		firstInTheWay = r.model.arrows(owner.ID)
	}
	switch {
	case r.model.placeOf(owner.ID) < 0:
		require.ErrorIs(r.t, err, refusal, "the error of grantOrEnqueue, %v", r.steps)
		require.True(r.t, request == nil, "grantOrEnqueue must return no request, %v", r.steps)
	case owner.Kind == lock.NoWait:
		require.ErrorIs(r.t, err, lock.ErrLockConflict, "the error of a no-wait owner, %v", r.steps)
		require.True(r.t, request == nil, "a no-wait owner must get no request, %v", r.steps)
		conflict := conflictIn(r.t, err, lock.ErrLockConflict)
		require.Equal(r.t, claim, conflict.Claim, "the claim in the error, %v", r.steps)
		require.Contains(r.t, firstInTheWay, conflict.Holder.ID, "the holder in the error, %v", r.steps)
		r.model.endWait(owner.ID, err)
	default:
		require.NoError(r.t, err, "the error of grantOrEnqueue, %v", r.steps)
		require.NotNil(r.t, request, "grantOrEnqueue must return a request, %v", r.steps)
		firstBlocker, _, _ := request.Peek()
		require.Contains(r.t, firstInTheWay, firstBlocker.ID, "the request's firstBlocker, %v", r.steps)
		r.requests[owner.ID] = request
	}
}

func (r *randomRun) refuse() {
	choices := [][]lock.Mode{{lock.Shared}, {lock.Exclusive}, {lock.Shared, lock.Exclusive}, {lock.Exclusive, lock.Shared}}
	modes := choices[r.random.IntN(len(choices))]
	err := fmt.Errorf("the refusal at step %d", len(r.steps)+1)
	r.steps = append(r.steps, fmt.Sprint("Refuse ", modes))
	r.Refuse(err, modes...)

	for _, mode := range modes {
		r.refusals[mode] = err
	}
	for _, w := range slices.Clone(r.model.waiting) {
		if slices.Contains(modes, w.Mode) {
			r.model.endWait(w.Party.ID, err)
		}
	}
	r.model.serve()
	r.compare()
}

// resultOf returns how a request has ended, or errStillWaiting.
func resultOf(request *lock.Request) error {
	_, over, err := request.Peek()
	select {
	case <-over:
		return err
	default:
		return errStillWaiting
	}
}

func (r *randomRun) compare() {
	r.requireTable(r.model.table, r.owners, r.steps)

	want := map[string][]uint64{}
	for _, w := range r.model.waiting {
		want[w.Key] = append(want[w.Key], w.Party.ID)
	}
	queues := map[string][]uint64{}
	waiters := r.Inspect().Waiting
	for _, w := range waiters {
		queues[w.Key] = append(queues[w.Key], w.Party.ID)
	}
	require.Equal(r.t, want, queues, "the owners in each queue, %v", r.steps)
	require.Equal(r.t, len(want), r.QueueCount(), "the number of queues, %v", r.steps)

	for _, w := range waiters {
		var arrows []uint64
		for _, blocker := range w.WaitsFor {
			arrows = append(arrows, blocker.ID)
		}
		requireSameItems(r.t, r.model.arrows(w.Party.ID), arrows, "the blockers of "+w.Party.String(), r.steps)
	}
	for _, owner := range r.owners {
		requireSameItems(r.t, r.model.reachable(owner.ID), r.AllInTheWay(owner), "allInTheWay of an owner", r.steps)
	}
	for id, request := range r.requests {
		result := r.model.results[id]
		if r.model.placeOf(id) >= 0 {
			result = errStillWaiting
		}
		if !errors.Is(resultOf(request), result) {
			r.t.Fatalf("the last request of owner %d has the result %v, and should have %v, %v", id, resultOf(request), result, r.steps)
		}
	}
}

func TestRandomWaitsFollowTheRulesOfTheQueue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		for seed := range 48 {
			run := newRandomRun(t, seed)
			for _, stepCount := range []int{50, 10, 5} {
				for range stepCount {
					run.step()
				}
				run.refuse()
			}
		}
	})
}
