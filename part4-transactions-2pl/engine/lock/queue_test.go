package lock_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

func TestTheQueueIsFirstComeFirstServed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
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
	synctest.Test(t, func(t *testing.T) {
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
