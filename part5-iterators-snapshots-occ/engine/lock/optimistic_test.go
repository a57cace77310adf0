package lock_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAnOptimisticCommitDoesNotWaitForAnOpenTransaction(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("a"))

		err := m.try(m.NewOwner(lock.Optimistic), exclusive("b"), exclusive("a"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "an open transaction holds the key, so the commit must fail at once")
		require.Len(t, m.Inspect().Held, 1, "the failed commit must release the lock that it had")

		// This write waits for the open transaction, and so would anybody behind it.
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		err = m.try(m.NewOwner(lock.Optimistic), shared("a"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "a claim for a key must not wait behind that write")
		require.Len(t, m.Inspect().Waiting, 1, "a commit that has failed must leave the queue")
	})
}

func TestAnOptimisticCommitWaitsOnlyForThoseWhoAreCommitting(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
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
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.PlainWrite, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		err := m.try(m.NewOwner(lock.Optimistic), exclusive("a"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "the open transaction will get the lock first, so the commit must fail at once")
	})
}

func TestAnOptimisticCommitSeesAnOpenTransactionAtTheFarEndOfAWait(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		open := m.newHolder(lock.NoWait, exclusive("z"))
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"), exclusive("z"))

		err := m.try(m.NewOwner(lock.Optimistic), shared("a"))

		var conflict *lock.ConflictError
		require.ErrorAs(t, err, &conflict, `the write that holds "a" waits for an open transaction, so the commit must fail at once`)
		require.Equal(t, open.Party, conflict.Holder, "the error must name the open transaction")
	})
}

func TestAnOptimisticCommitMayWaitBehindAnOpenReaderWithWhomItCanShare(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		write := m.newHolder(lock.PlainWrite, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))

		commit := m.startWaiting(m.NewOwner(lock.Optimistic), shared("a"))
		m.ReleaseAllLocks(write)

		require.NoError(t, commit.result(), "both readers must get the lock together")
	})
}

func TestAnOptimisticCommitIgnoresThoseBehindItInAQueue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		commit := m.newHolder(lock.Optimistic, shared("a"))
		other := m.newHolder(lock.Waiting, shared("a"))
		other.MarkCommitting()
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		// An upgrade goes to the front, ahead of the open transaction.
		upgrade := m.startWaiting(commit, exclusive("a"))
		m.ReleaseAllLocks(other)

		require.NoError(t, upgrade.result(), "the open transaction is behind the commit, and so not in its way")
	})
}

func TestAnOptimisticCommitWaitsBehindPlainWritesAndOtherCommits(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.PlainWrite, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Optimistic), exclusive("a"))

		err := m.try(m.NewOwner(lock.Optimistic), exclusive("a"))
		require.ErrorIs(t, err, errStillWaiting, "nobody in the queue is an open transaction")
	})
}

func TestInTheMiddleOfAQueueOnlyAnOpenTransactionWhoseModeConflictsFailsACommit(t *testing.T) {
	cases := []struct {
		middle       lock.Claim
		isCommitting bool
		commit       lock.Claim
		fails        bool
	}{
		{shared("a"), false, shared("a"), false},
		{shared("a"), false, exclusive("a"), true},
		{exclusive("a"), false, shared("a"), true},
		{exclusive("a"), false, exclusive("a"), true},
		{exclusive("a"), true, exclusive("a"), false},
	}
	for _, c := range cases {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			m.newHolder(lock.PlainWrite, exclusive("a"))
			middle := m.NewOwner(lock.Waiting)
			if c.isCommitting {
				middle.MarkCommitting()
			}
			for place := range 7 {
				if place == 3 {
					m.startWaiting(middle, c.middle)
				} else {
					m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
				}
			}

			err := m.try(m.NewOwner(lock.Optimistic), c.commit)

			if !c.fails {
				require.ErrorIs(t, err, errStillWaiting, "%+v", c)
				return
			}
			want := &lock.ConflictError{Err: lock.ErrLockConflict, Claim: c.commit, Holder: middle.Party}
			require.Equal(t, want, err, "the middle wants %v, and the commit %v", c.middle.Mode, c.commit.Mode)
		})
	}
}

func TestAnOptimisticCommitLooksPastAnOpenTransactionWithWhomItCanShare(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.PlainWrite, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), shared("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))

		require.ErrorIs(t, m.try(m.NewOwner(lock.Optimistic), shared("a")), lock.ErrLockConflict, "an open writer is second in the queue")
	})
}

func TestAnOptimisticCommitSeesAnOpenTransactionAnywhereOnALongWait(t *testing.T) {
	const length = 6
	for openAt := range length {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)

			// Each owner shares its key with a plain write, and waits for the key of the one before.
			var open *lock.Owner
			for i := range length {
				m.newHolder(lock.PlainWrite, shared(strconv.Itoa(i)))
				owner := m.newHolder(lock.Waiting, shared(strconv.Itoa(i)))
				if i == openAt {
					open = owner
				} else {
					owner.MarkCommitting()
				}
				if i > 0 {
					m.startWaiting(owner, exclusive(strconv.Itoa(i-1)))
				}
			}

			err := m.try(m.NewOwner(lock.Optimistic), exclusive(strconv.Itoa(length-1)))

			require.Equal(t, open.Party, conflictIn(t, err, lock.ErrLockConflict).Holder, "owner %d of the chain is open", openAt)
		})
	}
}

func TestAnOptimisticCommitFailsBeforeItCanMakeAnOpenTransactionAVictim(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		waits := 0
		m := testManager{TransactionManager: lock.NewTransactionManager(timeout, func(lock.Wait) { waits++ }), t: t}
		commit := m.newHolder(lock.Optimistic, exclusive("a"))
		younger := m.startWaiting(m.newHolder(lock.Waiting, exclusive("b")), exclusive("a"))

		require.ErrorIs(t, m.try(commit, exclusive("b")), lock.ErrLockConflict, "each wants the other's key")
		require.NoError(t, younger.result(), "the open transaction must get its lock")
		require.Equal(t, 2, waits, "onWait must hear of the start and the end of the open transaction's wait, and of no other")
	})
}

func TestACycleOfOptimisticCommitsIsADeadlock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Optimistic, exclusive("a"))
		younger := m.newHolder(lock.Optimistic, exclusive("b"))
		olderCommit := m.startWaiting(older, exclusive("b"))

		require.ErrorIs(t, m.try(younger, exclusive("a")), lock.ErrDeadlock, "each wants the other's key")
		require.NoError(t, olderCommit.result(), "the older commit must get through")
	})
}
