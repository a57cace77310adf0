package lock_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAReleaseHandsEachLockStraightToItsWaiter(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("a"), shared("b"))
		reader := m.NewOwner(lock.Waiting)
		read := m.startWaiting(reader, shared("a"))
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("b"))

		m.ReleaseAllLocks(holder)

		m.requireHeld([]string{"a shared 2", "b exclusive 3"}, "the waiters must hold their locks as soon as the release returns")
		require.NoError(t, read.result(), `the waiter for "a" must be woken`)
		require.NoError(t, write.result(), `the waiter for "b" must be woken`)
		require.Zero(t, m.QueueCount(), "a queue that is empty must leave the map")
		require.Empty(t, m.AllInTheWay(reader), "an owner that has its lock is no longer waiting")

		m.ReleaseAllLocks(reader)
		m.requireHeld([]string{"b exclusive 3"}, "a lock that was waited for must be released like any other")
	})
}

func TestNobodyIsServedFromTheMiddleOfAQueue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("a"))
		var waiters []*lock.Owner
		for _, claim := range []lock.Claim{shared("a"), shared("a"), exclusive("a"), shared("a"), exclusive("a")} {
			waiter := m.NewOwner(lock.Waiting)
			m.startWaiting(waiter, claim)
			waiters = append(waiters, waiter)
		}
		const queue = "the queue was 2 shared, 3 shared, 4 exclusive, 5 shared, 6 exclusive"

		m.ReleaseAllLocks(holder)
		m.requireHeld([]string{"a shared 2", "a shared 3"}, queue)
		m.ReleaseAllLocks(waiters[0])
		m.requireHeld([]string{"a shared 3"}, queue)
		m.ReleaseAllLocks(waiters[1])
		m.requireHeld([]string{"a exclusive 4"}, queue)
		m.ReleaseAllLocks(waiters[2])
		m.requireHeld([]string{"a shared 5"}, queue)
		m.ReleaseAllLocks(waiters[3])
		m.requireHeld([]string{"a exclusive 6"}, queue)
	})
}

func TestTheQueueIsFirstComeFirstServed(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		reader := m.newHolder(lock.Waiting, shared("a"))
		writer := m.NewOwner(lock.Waiting)
		write := m.startWaiting(writer, exclusive("a"))
		secondRead := m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))
		thirdRead := m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))

		err := m.try(m.NewOwner(lock.NoWait), shared("a"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "a no-wait transaction must not jump the queue either")
		require.NoError(t, m.try(reader, shared("a")), "a holder may read again without joining the queue")

		m.ReleaseAllLocks(reader)
		require.NoError(t, write.result(), "the write came first, so it must be served first")
		require.ErrorIs(t, secondRead.result(), errStillWaiting, "a read must wait for the writer")

		m.ReleaseAllLocks(writer)
		require.NoError(t, secondRead.result(), "the read at the front of the queue must be served")
		require.NoError(t, thirdRead.result(), "reads that are next to each other must be served together")
	})
}

func TestAnUpgradeWaitsAtTheHeadOfTheQueueWithoutAFalseDeadlock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		upgrader := m.newHolder(lock.Waiting, shared("a"))
		otherReader := m.newHolder(lock.Waiting, shared("a"))
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		upgrade := m.startWaiting(upgrader, exclusive("a"))

		m.ReleaseAllLocks(otherReader)
		require.NoError(t, upgrade.result(), "the upgrade must go before the write, which is waiting for the upgrader")
		require.ErrorIs(t, write.result(), errStillWaiting, "the write must go on waiting, and not be a deadlock's victim")
	})
}

func TestAHolderThatNeedNotWaitIgnoresTheQueue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.NoWait, shared("a"))
		write := m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		require.NoError(t, m.try(holder, exclusive("a")), "a sole reader must upgrade at once, whoever is waiting")
		require.NoError(t, m.try(holder, shared("a"), exclusive("a")), "a writer may ask again, whoever is waiting")
		require.ErrorIs(t, write.result(), errStillWaiting)
	})
}

func TestALockOnAnotherKeyGivesNoPlaceAtTheFront(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("a"))
		latecomer := m.newHolder(lock.Waiting, shared("b"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		require.ErrorIs(t, m.try(latecomer, shared("a")), errStillWaiting, `only a holder of "a" may go first in its queue`)
	})
}

func TestANoWaitOwnerLeavesTheQueueAsItFoundIt(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, shared("a"))
		require.ErrorIs(t, m.try(m.NewOwner(lock.NoWait), exclusive("a")), lock.ErrLockConflict)
		require.Zero(t, m.QueueCount(), "a no-wait owner must leave no queue behind")

		writer := m.NewOwner(lock.Waiting)
		m.startWaiting(writer, exclusive("a"))
		before := m.Inspect()

		conflict := conflictIn(t, m.try(m.NewOwner(lock.NoWait), shared("a")), lock.ErrLockConflict)
		require.Equal(t, writer.Party, conflict.Holder, "if no holder is in the way, the error must name the front of the queue")
		conflict = conflictIn(t, m.try(m.NewOwner(lock.NoWait), exclusive("a")), lock.ErrLockConflict)
		require.Equal(t, holder.Party, conflict.Holder, "if a holder is in the way, the error must name the holder")
		require.Equal(t, before, m.Inspect(), "the conflicts must have changed nothing")
	})
}
