package lock_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

func TestAnOptimisticCommitDoesNotWaitForAnOpenTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("a"))

		err := m.try(m.NewOwner(lock.Optimistic), exclusive("b"), exclusive("a"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "an open transaction holds the key, so the commit must fail at once")
		require.Len(t, m.Inspect().Held, 1, "the failed commit must release the lock that it had")

		// This write waits for the open transaction, and so would anybody behind it.
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		err = m.try(m.NewOwner(lock.Optimistic), shared("a"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "a claim for a key must not wait behind that write")
		err = m.try(m.NewOwner(lock.Optimistic), sharedRange("a", "z"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "a claim for a range must not wait behind that write")
	})
}

func TestAnOptimisticCommitWaitsOnlyForThoseWhoAreCommitting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("b"))
		err := m.try(m.NewOwner(lock.Optimistic), shared("b"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "the holder is still open, so the commit must fail at once")

		holder.MarkCommitting()
		commit := m.startWaiting(m.NewOwner(lock.Optimistic), shared("b"), exclusive("c"))
		m.ReleaseAllLocks(holder)
		require.NoError(t, commit.result(), "the commit must get its locks once the other commit is done")
	})
}

func TestAnOptimisticCommitSeesAnOpenTransactionInTheMiddleOfAQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.PlainWrite, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		err := m.try(m.NewOwner(lock.Optimistic), exclusive("a"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "the open transaction will get the lock first, so the commit must fail at once")
	})
}
