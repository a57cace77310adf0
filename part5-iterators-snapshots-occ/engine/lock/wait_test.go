package lock_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestACancelledWaitMakesWayForThoseBehind(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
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
	waittest.Bubble(t, func(t *testing.T) {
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
	waittest.Bubble(t, func(t *testing.T) {
		m := lock.NewTransactionManager(0, func(lock.Wait) { panic("in onWait") })
		holder := m.NewOwner(lock.Waiting)
		require.NoError(t, m.Acquire(t.Context(), holder, exclusive("a")))

		acquire := func() { _ = m.Acquire(t.Context(), m.NewOwner(lock.Waiting), exclusive("a")) }
		require.Panics(t, acquire, "the panic must reach the caller")

		m.ReleaseAllLocks(holder)
		require.Zero(t, m.Inspect(), "the lock must not pass to a waiter who has gone")
	})
}

func TestACancelledWaitInTheMiddleOfAQueueLeavesTheOthersInOrder(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		ctx, cancel := context.WithCancel(t.Context())
		middle := m.start(ctx, m.NewOwner(lock.Waiting), exclusive("a"))
		require.ErrorIs(t, middle.result(), errStillWaiting)
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		cancel()

		require.ErrorIs(t, middle.result(), context.Canceled, "the wait must end with its context")
		var queue []uint64
		for _, waiter := range m.Inspect().Waiting {
			queue = append(queue, waiter.Party.ID)
		}
		require.Equal(t, []uint64{2, 4, 5}, queue, "the queue of owners 2, 3, 4 and 5, after 3 has given up")
	})
}

func TestAWaitReportsWhyItsContextHasEnded(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()

		err := m.Acquire(ctx, m.NewOwner(lock.Waiting), shared("a"))

		require.ErrorIs(t, err, context.DeadlineExceeded, "the wait must end with ctx.Err()")
	})
}

// When the waiter comes to sleep, its lock has been granted and its context has ended. A select
// picks one of the two at random, so we do it many times.
func TestALockThatWasGrantedBeforeTheContextEndedIsKept(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		for range 64 {
			ctx, cancel := context.WithCancel(t.Context())
			m := testManager{t: t}
			var holder *lock.Owner
			m.TransactionManager = lock.NewTransactionManager(0, func(lock.Wait) {
				m.ReleaseAllLocks(holder)
				cancel()
			})
			holder = m.newHolder(lock.Waiting, exclusive("a"))

			err := m.start(ctx, m.NewOwner(lock.Waiting), exclusive("a")).result()

			require.NoError(t, err, "whatever ends a wait first must decide its result")
			m.requireHeld([]string{"a exclusive 2"}, "the waiter must have its lock")
		}
	})
}

func TestAWaitEndsWithItsContextAtAnyTimeAndWithAnyTimeout(t *testing.T) {
	for _, limit := range []time.Duration{timeout, 0, -1} {
		for _, delay := range []time.Duration{0, timeout * 3 / 4} {
			waittest.Bubble(t, func(t *testing.T) {
				m := testManager{TransactionManager: lock.NewTransactionManager(limit, nil), t: t}
				m.newHolder(lock.Waiting, exclusive("a"))
				ctx, cancel := context.WithCancelCause(t.Context())
				read := m.start(ctx, m.NewOwner(lock.Waiting), shared("a"))
				advanceClock(delay)
				require.ErrorIs(t, read.result(), errStillWaiting)

				cancel(errors.New("a cause, which is not ctx.Err()"))

				require.ErrorIs(t, read.result(), context.Canceled, "a wait with a timeout of %v, cancelled after %v", limit, delay)
				require.Zero(t, m.QueueCount(), "the request must leave its queue, with a timeout of %v", limit)
			})
		}
	}
}

// Here too a select has two cases to pick from, so we do it many times.
func TestARefusalThatCameBeforeTheContextEndedIsReported(t *testing.T) {
	errClosed := errors.New("closed")
	waittest.Bubble(t, func(t *testing.T) {
		for range 64 {
			ctx, cancel := context.WithCancel(t.Context())
			m := testManager{t: t}
			m.TransactionManager = lock.NewTransactionManager(timeout, func(lock.Wait) {
				m.Refuse(errClosed, lock.Exclusive)
				cancel()
			})
			m.newHolder(lock.Waiting, exclusive("a"))

			err := m.start(ctx, m.NewOwner(lock.Waiting), exclusive("a")).result()

			require.ErrorIs(t, err, errClosed, "whatever ends a wait first must decide its result")
		}
	})
}

func TestGivingUpAnOldRequestLeavesItsOwnersNextOneAlone(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("a"))
		m.newHolder(lock.Waiting, exclusive("b"))
		owner := m.NewOwner(lock.Waiting)
		granted, err := m.GrantOrEnqueue(owner, shared("a"))
		require.NoError(t, err)
		m.ReleaseAllLocks(holder)
		next := m.startWaiting(owner, shared("b"))

		m.GiveUp(granted, context.Canceled)

		require.NoError(t, resultOf(granted), "a request that has been granted must keep its result")
		require.ErrorIs(t, next.result(), errStillWaiting, "giveUp must ask whether the request is waiting, and not whether its owner is")
	})
}

func TestAWaiterIsWokenOnlyOnceItsResultIsStored(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))
		r, err := m.GrantOrEnqueue(m.NewOwner(lock.Waiting), shared("a"))
		require.NoError(t, err)

		result := m.ResultAtWaking(r, context.Canceled)

		require.ErrorIs(t, result, context.Canceled, "the waiter reads r.err without the mutex, so it must be set before r.over is closed")
	})
}
