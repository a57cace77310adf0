package lock_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestOnlyAWaitForAnOpenTransactionTimesOut(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.NoWait, shared("a"))
		committer := m.newHolder(lock.NoWait, exclusive("b"))
		committer.MarkCommitting()
		plainWriter := m.newHolder(lock.PlainWrite, exclusive("c"))

		behindOpen := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		behindCommit := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("b"))
		behindPlainWrite := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("c"))

		advanceClock(timeout - time.Second)
		require.ErrorIs(t, behindOpen.result(), errStillWaiting, "a wait must not time out early")
		advanceClock(time.Second)
		require.ErrorIs(t, behindOpen.result(), lock.ErrLockTimeout, "a wait for an open transaction must time out")

		advanceClock(10 * timeout)
		m.ReleaseAllLocks(committer)
		m.ReleaseAllLocks(plainWriter)
		require.NoError(t, behindCommit.result(), "a wait for a commit must not time out, however slow the disk is")
		require.NoError(t, behindPlainWrite.result(), "a wait for a plain write must not time out, however slow the disk is")
	})
}

func TestAQueueThatMovesNeverTimesOut(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		ahead := []*lock.Owner{m.newHolder(lock.Waiting, exclusive("a"))}
		for range 4 {
			owner := m.NewOwner(lock.Waiting)
			m.startWaiting(owner, exclusive("a"))
			ahead = append(ahead, owner)
		}
		last := m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		// Each owner keeps the lock for less than the timeout, but together they take far more.
		for _, holder := range ahead {
			require.ErrorIs(t, last.result(), errStillWaiting, "the last in the queue must still be waiting in the turn of %v", holder.Party)
			advanceClock(timeout * 3 / 4)
			m.ReleaseAllLocks(holder)
		}
		require.NoError(t, last.result(), "no one transaction was in the way for a whole timeout")
	})
}

func TestAHolderThatIsOldButHasOnlyJustGotInTheWayTimesNobodyOut(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		slowWriter := m.newHolder(lock.PlainWrite, exclusive("a"))
		oldTransaction := m.newHolder(lock.Waiting, exclusive("b"))
		batch := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"), exclusive("b"))

		advanceClock(2 * timeout)
		m.ReleaseAllLocks(slowWriter) // Only now does the batch start to wait for "b".
		advanceClock(timeout / 2)
		m.ReleaseAllLocks(oldTransaction)
		require.NoError(t, batch.result(), "the transaction was in the batch's way for only half a timeout")
	})
}

func TestAHolderCannotPutOffATimeoutByWaitingNowAndThen(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("a"))
		other := m.newHolder(lock.PlainWrite, exclusive("b"))
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))

		advanceClock(timeout * 3 / 4)
		m.startWaiting(holder, exclusive("b"))
		m.ReleaseAllLocks(other)
		advanceClock(timeout / 4)
		require.ErrorIs(t, write.result(), lock.ErrLockTimeout, "the holder's own short wait must not start the timeout again")
	})
}

func TestAllWhoAreStuckBehindAForgottenTransactionTimeOutTogether(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("z"))

		// The first batch gets "a" and waits for "z". The others wait for "a".
		var batches []*call
		for range 20 {
			batch := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"), exclusive("z"))
			batches = append(batches, batch)
		}

		advanceClock(timeout)
		for i, batch := range batches {
			require.ErrorIs(t, batch.result(), lock.ErrLockTimeout, "batch %d must give up after one timeout, like the first", i)
			require.ErrorContains(t, batch.result(), "transaction 1 is in the way", "batch %d must name the forgotten transaction", i)
		}
	})
}

func TestWithoutAPositiveTimeoutAWaitHasNoLimit(t *testing.T) {
	for _, noTimeout := range []time.Duration{0, -1} {
		waittest.Bubble(t, func(t *testing.T) {
			m := testManager{TransactionManager: lock.NewTransactionManager(noTimeout, nil), t: t}
			m.newHolder(lock.Waiting, exclusive("a"))
			read := m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))

			advanceClock(time.Hour)

			require.ErrorIs(t, read.result(), errStillWaiting, "with a timeout of %v, the wait must go on", noTimeout)
		})
	}
}
