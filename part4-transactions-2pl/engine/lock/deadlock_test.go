package lock_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

func TestOfTwoUpgradesExactlyOneIsAborted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Waiting, shared("a"))
		younger := m.newHolder(lock.Waiting, shared("a"))
		olderUpgrade := m.startWaiting(older, exclusive("a"))

		require.ErrorIs(t, m.try(younger, exclusive("a")), lock.ErrDeadlock, "each upgrade waits for the other's shared lock")
		require.NoError(t, olderUpgrade.result(), "the other upgrade must go through")
	})
}

func TestACycleThroughQueueOrderIsADeadlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.Waiting, shared("a"))
		second := m.newHolder(lock.Waiting, exclusive("b"))
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))

		// This read could share the lock. Only the write ahead of it is in its way.
		read := m.startWaiting(second, shared("a"))
		m.startWaiting(first, shared("b"))

		require.ErrorIs(t, write.result(), lock.ErrDeadlock, "a wait for a place in the queue must count as part of a cycle")
		const cycle = "write 3 waits for transaction 1, which waits for transaction 2, which waits for write 3"
		require.ErrorContains(t, write.result(), cycle, "the error must give the cycle, starting from the victim")
		require.NoError(t, read.result(), "with the victim gone, the read must be served")
	})
}

func TestTheYoungestIsTheVictimWhoeverClosesTheCycle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Waiting, exclusive("a"))
		younger := m.newHolder(lock.Waiting, exclusive("b"), shared("c"))
		youngerWrite := m.startWaiting(younger, exclusive("a"))

		require.NoError(t, m.try(older, exclusive("b")), "the older owner must get through, although it closes the cycle")
		require.ErrorIs(t, youngerWrite.result(), lock.ErrDeadlock, "the younger owner must be the victim")

		want := []lock.Claim{exclusive("b"), shared("c"), exclusive("a")}
		require.Equal(t, want, younger.ClaimsAtDeadlock(), "the victim must remember what it held and what it wanted")
		require.Nil(t, older.ClaimsAtDeadlock(), "the older owner was no victim")
	})
}

func TestARetryKeepsItsAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		firstAttempt := m.NewOwner(lock.Waiting)
		newcomer := m.newHolder(lock.Waiting, exclusive("b"))
		retry := firstAttempt.Retry()
		require.NoError(t, m.try(retry, exclusive("a")))
		newcomerWrite := m.startWaiting(newcomer, exclusive("a"))

		require.NoError(t, m.try(retry, exclusive("b")), "the retry must be as old as its first attempt, and so win")
		require.ErrorIs(t, newcomerWrite.result(), lock.ErrDeadlock, "the newcomer must be the victim")
	})
}

func TestOneWaitCanCloseTwoCyclesAndNeitherRunsThroughItsFirstBlocker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		oldest := m.newHolder(lock.Waiting, exclusive("b"))
		idleReader := m.newHolder(lock.Waiting, shared("a"))
		secondReader := m.newHolder(lock.Waiting, shared("a"))
		thirdReader := m.newHolder(lock.Waiting, shared("a"))
		secondRead := m.startWaiting(secondReader, shared("b"))
		thirdRead := m.startWaiting(thirdReader, shared("b"))

		// This write waits for three readers, and two of them are waiting for its owner.
		write := m.startWaiting(oldest, exclusive("a"))
		require.ErrorIs(t, secondRead.result(), lock.ErrDeadlock, "the search must look past the idle reader")
		require.ErrorIs(t, thirdRead.result(), lock.ErrDeadlock, "the search must go on after the first cycle")

		m.ReleaseAllLocks(idleReader)
		require.NoError(t, write.result(), "the write must be served once the last reader has gone")
	})
}
