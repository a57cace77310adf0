package lock_test

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

func TestACancelledWaitMakesWayForThoseBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("a"))
		ctx, cancel := context.WithCancel(t.Context())
		write := m.start(ctx, m.NewOwner(lock.Waiting), exclusive("a"))
		require.ErrorIs(t, write.result(), errStillWaiting, "the write must wait for the reader")
		read := m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))

		cancel()
		require.ErrorIs(t, write.result(), context.Canceled, "the wait must end with its context")
		require.NoError(t, read.result(), "only the cancelled write was in the read's way")
	})
}

func TestOnWaitReportsQueueingAndResuming(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := make(chan lock.Wait, 10)
		onWait := func(event lock.Wait) { events <- event }
		m := testManager{TransactionManager: lock.NewTransactionManager(0, onWait), t: t}

		holder := m.newHolder(lock.Waiting, exclusive("a"))
		require.Empty(t, events, "a lock that is free must cause no event")

		waiter := m.NewOwner(lock.Waiting)
		read := m.startWaiting(waiter, shared("a"))
		require.Len(t, events, 1, "the start of a wait must cause one event")
		started := <-events
		want := lock.Wait{Waiter: waiter.Party, For: holder.Party, Resuming: false, Over: started.Over}
		require.Equal(t, want, started, "the event must say who waits for whom")

		m.ReleaseAllLocks(holder)
		require.NoError(t, read.result())
		require.Len(t, events, 1, "the end of a wait must cause one event")
		want.Resuming = true
		require.Equal(t, want, <-events, "the second event must differ only in Resuming")
	})
}

func TestARequestWhoseOnWaitPanicsLeavesTheQueue(t *testing.T) {
	m := lock.NewTransactionManager(0, func(lock.Wait) { panic("in onWait") })
	holder := m.NewOwner(lock.Waiting)
	require.NoError(t, m.Acquire(t.Context(), holder, exclusive("a")))

	acquire := func() { _ = m.Acquire(t.Context(), m.NewOwner(lock.Waiting), exclusive("a")) }
	require.Panics(t, acquire, "the panic must reach the caller")

	m.ReleaseAllLocks(holder)
	require.Zero(t, m.Inspect(), "the lock must not pass to a waiter who has gone")
}
