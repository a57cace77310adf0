package lock

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// These tests are about the order of the steps by which a wait ends. They set each scene
// with enqueue, which makes a request wait and checks nothing.

func claimOfWrite(key string) Claim { return Claim{Key: key, Mode: Exclusive} }

func newOwnerHolding(t *testing.T, m *TransactionManager, kind Kind, claims ...Claim) *Owner {
	t.Helper()
	owner := m.NewOwner(kind)
	for _, claim := range claims {
		r, err := m.grantOrEnqueue(owner, claim)
		require.True(t, r == nil && err == nil, "%v must get %v at once", owner.Party, claim)
	}
	return owner
}

// newOvertaker returns an owner for whom somebody is waiting.
func newOvertaker(t *testing.T, m *TransactionManager) *Owner {
	owner := newOwnerHolding(t, m, Waiting, claimOfWrite("z"))
	m.enqueue(m.NewOwner(Waiting), claimOfWrite("z"))
	return owner
}

func hasGotItsLock(r *request) bool { return !r.isWaiting() && r.err == nil }

func TestWatchersAreTriedInTheOrderInWhichTheyBeganToWatch(t *testing.T) {
	m := NewTransactionManager(0, nil)
	holder := newOwnerHolding(t, m, Waiting, claimOfWrite("b"))
	overtaker := newOvertaker(t, m)
	first := m.enqueue(m.NewOwner(Waiting), claimOfRange("a", "c", Exclusive))
	second := m.enqueue(overtaker, claimOfRange("a", "c", Exclusive))

	m.ReleaseAllLocks(holder)

	require.True(t, hasGotItsLock(first), "either watcher could have the range, and the first must get it")
	require.True(t, second.isWaiting(), "the second watcher must go on waiting")
}

func TestAReleaseServesTheQueuesBeforeTheWatchers(t *testing.T) {
	m := NewTransactionManager(0, nil)
	holder := newOwnerHolding(t, m, Waiting, claimOfWrite("a"), claimOfWrite("b"))
	overtaker := newOvertaker(t, m)
	scan := m.enqueue(m.NewOwner(Waiting), claimOfRange("a", "c", Shared))
	write := m.enqueue(overtaker, claimOfWrite("b"))

	m.ReleaseAllLocks(holder)

	require.True(t, hasGotItsLock(write), "the write has overtaken the scan, and must get its key")
	require.True(t, scan.isWaiting(), "the scan must go on waiting")
}

func TestAReleaseForgetsTheRangesBeforeItServesAQueue(t *testing.T) {
	m := NewTransactionManager(0, nil)
	open := newOwnerHolding(t, m, Waiting, claimOfWrite("b"), claimOfRange("a", "c", Shared))
	commit := m.enqueue(m.NewOwner(Optimistic), claimOfWrite("b"))

	m.ReleaseAllLocks(open)

	require.NoError(t, commit.err, "the open transaction's range must be gone when the commit is tried")
	require.False(t, commit.isWaiting(), "nothing is in the commit's way")
}

func TestAnOptimisticCommitThatIsTriedAgainFailsBeforeTheSearchForDeadlocks(t *testing.T) {
	cases := []struct{ held, wanted Claim }{
		{claimOfWrite("b"), claimOfRange("b", "c", Shared)},
		{claimOfRange("b", "c", Shared), claimOfWrite("b")},
		{claimOfWrite("b"), claimOfWrite("b")}, // This commit watches nobody.
	}
	for _, c := range cases {
		m := NewTransactionManager(0, nil)
		committer := newOwnerHolding(t, m, Optimistic, claimOfWrite("a"))
		younger := newOwnerHolding(t, m, Waiting, c.held)
		write := m.enqueue(younger, claimOfWrite("a"))
		commit := m.enqueue(committer, c.wanted)

		m.tryAgain(commit)

		require.ErrorIs(t, commit.err, ErrLockConflict, "an open transaction holds %v, and the commit wants %v", c.held, c.wanted)
		require.True(t, write.isWaiting(), "the open transaction holds %v, and must not be a deadlock's victim", c.held)
	}
}

func TestAnOptimisticCommitThatIsTriedAgainIsJudgedByItsNewWatch(t *testing.T) {
	m := NewTransactionManager(0, nil)
	newOwnerHolding(t, m, PlainWrite, claimOfWrite("a"))
	m.enqueue(m.NewOwner(Waiting), claimOfRange("a", "c", Exclusive))
	commit := m.enqueue(m.NewOwner(Optimistic), claimOfRange("b", "c", Shared))
	commit.stopWatching() // serveWatchers does the same before it tries a request again.

	m.tryAgain(commit)

	require.ErrorIs(t, commit.err, ErrLockConflict, "the commit has come to watch an open transaction that waits ahead of it")
}

func TestAScanThatIsTriedAgainIsCheckedForADeadlock(t *testing.T) {
	m := NewTransactionManager(0, nil)
	older := newOwnerHolding(t, m, Waiting, claimOfWrite("a"))
	younger := newOwnerHolding(t, m, Waiting, claimOfWrite("b"))
	write := m.enqueue(younger, claimOfWrite("a"))
	scan := m.enqueue(older, claimOfRange("b", "c", Shared))

	m.tryAgain(scan)

	require.ErrorIs(t, write.err, ErrDeadlock, "each owner waits for the other's key")
}

func TestNoSearchForADeadlockFollowsAWatchThatIsAboutToEnd(t *testing.T) {
	m := NewTransactionManager(0, nil)
	one := newOwnerHolding(t, m, Waiting, claimOfWrite("a"))
	two := newOwnerHolding(t, m, Waiting, claimOfWrite("b"))
	newOwnerHolding(t, m, Waiting, claimOfWrite("c"))
	watched := m.NewOwner(Waiting)
	m.enqueue(watched, claimOfWrite("a"))
	watchers := []*request{m.enqueue(one, claimOfRange("b", "c", Shared)), m.enqueue(two, claimOfRange("c", "d", Shared))}
	for _, r := range watchers {
		r.stopWatching()
		r.watching = watched
		watched.watchers = append(watched.watchers, r)
	}

	// The first watcher waits for the second, whose old watch would close a cycle.
	m.serveWatchers(watched)

	require.Len(t, m.Inspect().Waiting, 3, "there is no deadlock, so all three must go on waiting")
}

// With -v, this test shows the manager's state after each step of the example in range_order.go.
func TestTheExampleOfOvertakingEndsWithEverybodyServed(t *testing.T) {
	m := NewTransactionManager(0, nil)
	t1 := m.NewOwner(Waiting)
	t2 := m.NewOwner(Waiting)
	t3 := m.NewOwner(Waiting)
	ask := func(owner *Owner, claim Claim) {
		_, err := m.grantOrEnqueue(owner, claim)
		require.NoError(t, err)
		logLockState(t, m, fmt.Sprintf("T%d asks for %v", owner.ID, claim))
	}

	ask(t1, claimOfWrite("b"))
	ask(t2, claimOfRange("a", "z", Shared))
	ask(t3, claimOfWrite("c"))
	ask(t1, claimOfWrite("c"))
	for _, owner := range []*Owner{t1, t2, t3} {
		require.False(t, owner.isWaiting(), "it must be the turn of T%d", owner.ID)
		m.ReleaseAllLocks(owner)
		logLockState(t, m, fmt.Sprintf("T%d commits", owner.ID))
	}
}

func logLockState(t *testing.T, m *TransactionManager, step string) {
	t.Helper()
	text := step
	for _, holding := range m.Inspect().Held {
		text += fmt.Sprintf("\n    T%d holds %v", holding.Holder.ID, holding.Claim)
	}
	for _, r := range m.arrivals.requests {
		text += fmt.Sprintf("\n    T%d waits with ticket %d", r.owner.ID, r.ticket)
		if r.watching != nil {
			text += fmt.Sprintf(", and watches T%d", r.watching.ID)
		}
	}
	t.Log(text)
}

func TestNobodyOvertakesAWriteInsideItsOwnersRange(t *testing.T) {
	m := NewTransactionManager(0, nil)
	overtaker := newOvertaker(t, m)
	m.enqueue(m.NewOwner(Waiting), claimOfRange("y", "", Shared))
	newOwnerHolding(t, m, Waiting, Claim{Key: "b", Mode: Shared})
	scanner := newOwnerHolding(t, m, Waiting, claimOfRange("a", "c", Shared))
	m.enqueue(scanner, claimOfWrite("b"))

	require.Equal(t, 1, m.placeInQueue(overtaker, "b"), "the scanner's write is an upgrade, and must stay at the front")
}
