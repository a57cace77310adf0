package lock_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

// arrowsFrom returns the IDs of the owners that an owner is directly waiting for.
func (m testManager) arrowsFrom(owner *lock.Owner) []uint64 {
	var ids []uint64
	for _, waiter := range m.Inspect().Waiting {
		if waiter.Party == owner.Party {
			for _, blocker := range waiter.WaitsFor {
				ids = append(ids, blocker.ID)
			}
		}
	}
	return ids
}

func TestARequestWaitsForConflictingHoldersAndAConflictingFrontOfTheQueue(t *testing.T) {
	s := lock.Shared
	x := lock.Exclusive
	// The holders are numbered from 1, and the queue goes on from there.
	cases := []struct {
		holders []lock.Mode
		queue   []lock.Mode
		want    []uint64 // whom the last in the queue waits for
	}{
		{holders: []lock.Mode{x}, queue: []lock.Mode{s}, want: []uint64{1}},
		{holders: []lock.Mode{x}, queue: []lock.Mode{x}, want: []uint64{1}},
		{holders: []lock.Mode{s, s, s}, queue: []lock.Mode{x}, want: []uint64{1, 2, 3}},
		{holders: []lock.Mode{x}, queue: []lock.Mode{s, s}, want: []uint64{1}},
		{holders: []lock.Mode{x}, queue: []lock.Mode{s, x}, want: []uint64{1, 2}},
		{holders: []lock.Mode{s}, queue: []lock.Mode{x, s}, want: []uint64{2}},
		{holders: []lock.Mode{s}, queue: []lock.Mode{x, x}, want: []uint64{1, 2}},
		{holders: []lock.Mode{s}, queue: []lock.Mode{x, x, s, x}, want: []uint64{1, 2}},
	}
	for _, c := range cases {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			for _, mode := range c.holders {
				m.newHolder(lock.Waiting, lock.Claim{Key: "a", Mode: mode})
			}
			var last *lock.Owner
			for _, mode := range c.queue {
				last = m.NewOwner(lock.Waiting)
				m.startWaiting(last, lock.Claim{Key: "a", Mode: mode})
			}

			require.ElementsMatch(t, c.want, m.arrowsFrom(last), "whom the last waits for, with holders %v and the queue %v", c.holders, c.queue)
		})
	}
}

func TestAnUpgradeDoesNotWaitForItself(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		upgrader := m.newHolder(lock.Waiting, shared("a"))
		m.newHolder(lock.Waiting, shared("a"))
		m.startWaiting(upgrader, exclusive("a"))

		require.Equal(t, []uint64{2}, m.arrowsFrom(upgrader), "reader 1 must wait only for reader 2")
	})
}

// waitInDiamond makes this waits-for graph, and returns the owners 1 to 5 at those indexes:
//
//	5 ──► 3 ──► 2 ──► 1
//	└───► 4 ────┘
func (m testManager) waitInDiamond() []*lock.Owner {
	m.t.Helper()
	owners := []*lock.Owner{
		1: m.newHolder(lock.Waiting, exclusive("a")),
		2: m.newHolder(lock.Waiting, exclusive("b")),
		3: m.newHolder(lock.Waiting, shared("c")),
		4: m.newHolder(lock.Waiting, shared("c")),
		5: m.newHolder(lock.Waiting, exclusive("d")),
	}
	m.startWaiting(owners[2], exclusive("a"))
	m.startWaiting(owners[3], shared("b"))
	m.startWaiting(owners[4], shared("b"))
	m.startWaiting(owners[5], exclusive("c"))
	return owners
}

func TestAllInTheWayFollowsEveryArrowAndListsEachOwnerOnce(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		owners := m.waitInDiamond()

		const graph = "5 waits for 3 and 4, which both wait for 2, which waits for 1"
		require.Empty(t, m.AllInTheWay(owners[1]), "in the way of 1, when %s", graph)
		require.ElementsMatch(t, []uint64{2, 1}, m.AllInTheWay(owners[3]), "in the way of 3, when %s", graph)
		require.ElementsMatch(t, []uint64{3, 4, 2, 1}, m.AllInTheWay(owners[5]), "in the way of 5, when %s", graph)

		m.EnqueueUnchecked(owners[1], shared("d"))
		require.ElementsMatch(t, []uint64{3, 4, 2, 1}, m.AllInTheWay(owners[5]), "in the way of 5, when %s, which waits for 5", graph)
	})
}

func TestAllInTheWayGoesToAnyDepthAndRoundACycleFurtherOn(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		keyOf := func(id int) lock.Claim { return exclusive(fmt.Sprint(id)) }
		first := m.newHolder(lock.Waiting, keyOf(1))
		last := first
		var want []uint64
		for id := 2; id <= 200; id++ {
			want = append(want, last.ID)
			last = m.newHolder(lock.Waiting, keyOf(id))
			m.EnqueueUnchecked(last, keyOf(id-1))
		}
		m.EnqueueUnchecked(first, keyOf(2))

		require.ElementsMatch(t, want, m.AllInTheWay(last), "in the way of 200, when each waits for the one before, and 1 waits for 2")
	})
}

func TestASecondUpgradeGoesToTheVeryFrontToo(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.Waiting, shared("a"))
		second := m.newHolder(lock.Waiting, shared("a"))
		reader := m.NewOwner(lock.Waiting)

		m.EnqueueUnchecked(first, exclusive("a"))
		m.EnqueueUnchecked(reader, shared("a"))
		m.EnqueueUnchecked(second, exclusive("a"))

		require.Equal(t, []uint64{2}, m.arrowsFrom(reader), "whom a new reader waits for, when 1 and then 2 have asked to upgrade")
	})
}
