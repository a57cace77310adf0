package lock_test

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

func TestAConflictNamesKeyAndHolderAndCostsAllLocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.NoWait, shared("a"))
		second := m.newHolder(lock.NoWait, shared("a"), exclusive("b"))

		err := m.try(second, exclusive("a"))
		require.ErrorIs(t, err, lock.ErrConflict, "a reader must not upgrade while there is another")
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`, "the error must name the holder and the key")

		require.NoError(t, m.try(first, exclusive("b")), "the conflict must have released all of the second owner's locks")
		require.NoError(t, m.try(first, exclusive("a")), "a sole reader must be able to upgrade")
	})
}

func TestRefuseFailsWaitingAndLaterRequestsOfItsModeOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errReadOnly := errors.New("read-only")
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("a"))
		write := m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		read := m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))

		m.Refuse(errReadOnly, lock.Exclusive)
		require.ErrorIs(t, write.result(), errReadOnly, "a waiting request must be refused")
		require.ErrorIs(t, m.try(m.NewOwner(lock.Waiting), exclusive("b")), errReadOnly, "a later request must be refused")
		require.NoError(t, read.result(), "a request in the other mode must go ahead")
	})
}

func TestARefusedRequestIsNotGrantedWhenTheOneAheadOfItIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errClosed := errors.New("closed")
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("a"))
		write := m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		read := m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))

		m.Refuse(errClosed, lock.Shared, lock.Exclusive)
		require.ErrorIs(t, write.result(), errClosed, "the write must be refused")
		require.ErrorIs(t, read.result(), errClosed, "the read must be refused, although only the write was in its way")
	})
}
