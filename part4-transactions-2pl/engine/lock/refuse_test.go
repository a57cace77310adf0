package lock_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestRefuseFailsWaitingAndLaterRequestsOfItsModeOnly(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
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
	waittest.Bubble(t, func(t *testing.T) {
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

func TestRefuseReachesEveryQueueAndTakesNoLockAway(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		errClosed := errors.New("closed")
		errFailed := errors.New("failed")
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("a"), exclusive("b"))
		var writes []*call
		for _, key := range []string{"a", "a", "a", "b", "b"} {
			writes = append(writes, m.startWaiting(m.NewOwner(lock.Waiting), exclusive(key)))
		}
		read := m.startWaiting(m.NewOwner(lock.Waiting), shared("b"))

		m.Refuse(errFailed, lock.Exclusive)
		for i, write := range writes {
			require.ErrorIs(t, write.result(), errFailed, "write %d of %d must be refused", i+1, len(writes))
		}
		require.ErrorIs(t, read.result(), errStillWaiting, "a request in the other mode must go on waiting")
		m.requireHeld([]string{"a exclusive 1", "b exclusive 1"}, "a lock that is held must stay held")

		m.Refuse(errClosed, lock.Shared)
		require.ErrorIs(t, read.result(), errClosed, "each mode must have its own refusal")
		require.ErrorIs(t, m.try(holder, exclusive("a")), errFailed, "the first refusal must stay, even for a key's holder")
	})
}

func TestRefuseAndGiveUpTakeTheMutex(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	refuse := func() { m.Refuse(errors.New("closed"), lock.Shared) }

	require.True(t, waittest.TakesMutex(m.Mutex(), refuse), "Refuse must not use the queues without m.mu")
	require.True(t, waittest.TakesMutex(m.Mutex(), m.GiveUpOldRequest), "giveUp must not look at a request without m.mu")
}

func TestTheRefusalsAreUsedOnlyUnderTheMutex(t *testing.T) {
	errClosed := errors.New("closed")
	m := lock.NewTransactionManager(0, nil)
	var err error

	m.Mutex().Lock()
	_, refused := waittest.StartUntilItWaits(func() { m.Refuse(errClosed, lock.Shared) })
	storedEarly := m.Refusals()[lock.Shared]
	_, answered := waittest.StartUntilItWaits(func() { err = m.Acquire(t.Context(), m.NewOwner(lock.Waiting), exclusive("a")) })
	m.Refusals()[lock.Exclusive] = errClosed
	m.Mutex().Unlock()
	<-refused
	<-answered

	require.NoError(t, storedEarly, "Refuse must store nothing while somebody else holds m.mu")
	require.ErrorIs(t, err, errClosed, "a claim must meet a refusal that was stored while it waited for m.mu")
}

func TestWhoeverEndsAWaitHoldsTheMutexUntilTheQueueIsServed(t *testing.T) {
	for _, name := range []string{"ReleaseAllLocks", "giveUp", "Refuse"} {
		m := lock.NewTransactionManager(0, nil)
		holder := m.NewOwner(lock.Waiting)
		require.NoError(t, m.Acquire(t.Context(), holder, shared("a")))
		write, err := m.GrantOrEnqueue(m.NewOwner(lock.Waiting), exclusive("a"))
		require.NoError(t, err)
		read, err := m.GrantOrEnqueue(m.NewOwner(lock.Waiting), shared("a"))
		require.NoError(t, err)
		calls := map[string]func(){
			"ReleaseAllLocks": func() { m.ReleaseAllLocks(holder) },
			"giveUp":          func() { m.GiveUp(write, context.Canceled) },
			"Refuse":          func() { m.Refuse(context.Canceled, lock.Exclusive) },
		}

		var results []error
		waittest.AtFirstUnlock(m.Mutex(), calls[name], func() { results = []error{resultOf(write), resultOf(read)} })

		want := []error{resultOf(write), resultOf(read)}
		require.Equal(t, want, results, "the results of a waiting write and read, when %s first lets go of m.mu", name)
	}
}
