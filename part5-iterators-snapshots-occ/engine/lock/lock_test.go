package lock

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

// These tests run in synctest bubbles, whose clock is not the real one: it
// jumps ahead whenever every goroutine is waiting.
const timeout = time.Minute

type bench struct {
	*TransactionManager
	t *testing.T
}

func run(t *testing.T, test func(t *testing.T, b bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := bench{NewTransactionManager(timeout, nil), t}
		test(t, b)
		b.Refuse(context.Canceled, Shared, Exclusive)
	})
}

// claims reads words such as "a" (shared) and "A" (exclusive).
func claims(words string) (all []Claim) {
	for word := range strings.FieldsSeq(words) {
		c := Claim{Key: strings.ToLower(word)}
		if c.Key != word {
			c.Mode = Exclusive
		}
		all = append(all, c)
	}
	return all
}

var errWaiting = errors.New("still waiting")

// An attempt is a call of Acquire on another goroutine.
type attempt struct{ err chan error }

// result lets everybody go as far as they can, and gives the outcome.
func (a attempt) result() error {
	synctest.Wait()
	select {
	case err := <-a.err:
		return err
	default:
		return errWaiting
	}
}

func (b bench) start(o *Owner, claims ...Claim) attempt {
	a := attempt{make(chan error, 1)}
	go func() { a.err <- b.Acquire(b.t.Context(), o, claims...) }()
	return a
}

func (b bench) try(o *Owner, words string) error { return b.start(o, claims(words)...).result() }

// holder returns a new owner that has the given locks.
func (b bench) holder(kind Kind, words string) *Owner {
	b.t.Helper()
	o := b.NewOwner(kind)
	for _, c := range claims(words) {
		require.NoError(b.t, b.start(o, c).result())
	}
	return o
}

func (b bench) queued(o *Owner, words string) attempt {
	b.t.Helper()
	a := b.start(o, claims(words)...)
	require.ErrorIs(b.t, a.result(), errWaiting, "%v should have to wait for %s", o, words)
	return a
}

func TestAKeyHasManyReadersOrOneWriter(t *testing.T) {
	for pair, want := range map[[2]string]error{{"a", "a"}: nil, {"a", "A"}: ErrLockConflict, {"A", "a"}: ErrLockConflict, {"A", "A"}: ErrLockConflict, {"A", "B"}: nil} {
		run(t, func(t *testing.T, b bench) {
			b.holder(NoWait, pair[0])
			require.ErrorIs(t, b.try(b.NewOwner(NoWait), pair[1]), want, "%v", pair)
		})
	}
}

func TestAConflictNamesKeyAndHolderAndCostsAllLocks(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first := b.holder(NoWait, "a")
		second := b.holder(NoWait, "a B")
		err := b.try(second, "A")
		require.ErrorIs(t, err, ErrConflict)
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`)
		require.NoError(t, b.try(first, "B"))
		require.NoError(t, b.try(first, "A"), "a sole reader upgrades")
	})
}

func TestEachKeyIsRegisteredOnceAndReleaseEmptiesTheTable(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		o := b.holder(NoWait, "a a A a B b B c")
		other := b.holder(NoWait, "c d")
		require.Equal(t, []string{"a", "b", "c"}, o.lockAcquiredKeys, "all that a release has to visit")
		b.ReleaseAllLocks(o)
		require.Len(t, b.Inspect().Held, 2)
		b.ReleaseAllLocks(other)
		require.Empty(t, b.keyVsLocksAcquiredMap)
	})
}

func TestTheQueueIsFirstComeFirstServed(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		reader := b.holder(Waiting, "a")
		writer := b.NewOwner(Waiting)
		write := b.queued(writer, "A")
		second := b.queued(b.NewOwner(Waiting), "a")
		third := b.queued(b.NewOwner(Waiting), "a")
		require.ErrorIs(t, b.try(b.NewOwner(NoWait), "a"), ErrLockConflict)
		require.NoError(t, b.try(reader, "a"), "a holder may read again")

		b.ReleaseAllLocks(reader)
		require.NoError(t, write.result())
		require.ErrorIs(t, second.result(), errWaiting)
		b.ReleaseAllLocks(writer)
		require.NoError(t, errors.Join(second.result(), third.result()))
	})
}

func TestAnUpgradeWaitsAtTheHeadOfTheQueueWithoutAFalseDeadlock(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first := b.holder(Waiting, "a")
		second := b.holder(Waiting, "a")
		write := b.queued(b.NewOwner(PlainWrite), "A")
		upgrade := b.queued(first, "A")
		b.ReleaseAllLocks(second)
		require.NoError(t, upgrade.result())
		require.ErrorIs(t, write.result(), errWaiting)
	})
}

func TestOfTwoUpgradesExactlyOneIsAborted(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first := b.holder(Waiting, "a")
		second := b.holder(Waiting, "a")
		upgrade := b.queued(first, "A")
		require.ErrorIs(t, b.try(second, "A"), ErrDeadlock)
		require.NoError(t, upgrade.result())
	})
}

func TestACycleThroughQueueOrderIsADeadlock(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first := b.holder(Waiting, "a")
		second := b.holder(Waiting, "B")
		write := b.queued(b.NewOwner(PlainWrite), "A")
		read := b.queued(second, "a") // only the queue is in its way
		b.queued(first, "b")
		err := write.result()
		require.ErrorIs(t, err, ErrDeadlock)
		require.ErrorContains(t, err, "write 3 waits for transaction 1, which waits for transaction 2, which waits for write 3")
		require.NoError(t, read.result())
	})
}

func TestTheYoungestIsTheVictimWhoeverClosesTheCycle(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		old := b.holder(Waiting, "A")
		young := b.holder(Waiting, "B c")
		victim := b.queued(young, "A")
		require.NoError(t, b.try(old, "B"))
		require.ErrorIs(t, victim.result(), ErrDeadlock)
		require.Equal(t, claims("B c A"), young.ClaimsAtDeadlock())
		require.Nil(t, old.ClaimsAtDeadlock())
	})
}

func TestARetryKeepsItsAge(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		firstAttempt := b.NewOwner(Waiting)
		newcomer := b.holder(Waiting, "B")
		retry := firstAttempt.Retry()
		require.NoError(t, b.try(retry, "A"))
		victim := b.queued(newcomer, "A")
		require.NoError(t, b.try(retry, "B"))
		require.ErrorIs(t, victim.result(), ErrDeadlock)
	})
}

func TestOneWaitCanCloseTwoCyclesAndNeitherRunsThroughItsFirstBlocker(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		old := b.holder(Waiting, "B")
		idle := b.holder(Waiting, "a")
		second := b.queued(b.holder(Waiting, "a"), "b")
		third := b.queued(b.holder(Waiting, "a"), "b")
		write := b.queued(old, "A")
		require.ErrorIs(t, second.result(), ErrDeadlock)
		require.ErrorIs(t, third.result(), ErrDeadlock)
		b.ReleaseAllLocks(idle)
		require.NoError(t, write.result())
	})
}

func TestADeadlockSearchDoesNotWalkALongQueue(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Waiting, "A")
		for range 100 {
			b.queued(b.NewOwner(Waiting), "A")
		}
		newcomer := b.holder(Waiting, "B")
		b.queued(newcomer, "A")
		seen := map[*Owner]bool{}
		require.Nil(t, b.findPath(newcomer, newcomer, seen))
		require.LessOrEqual(t, len(seen), 3, "owners visited")
	})
}

func TestAHolderThatIsOldButHasOnlyJustGotInTheWayTimesNobodyOut(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		committing := b.holder(PlainWrite, "A")
		old := b.holder(Waiting, "B")
		batch := b.queued(b.NewOwner(PlainWrite), "A B")
		<-time.After(2 * timeout)
		b.ReleaseAllLocks(committing)
		<-time.After(timeout / 2)
		b.ReleaseAllLocks(old)
		require.NoError(t, batch.result())
	})
}

func TestAHolderCannotPutOffATimeoutByWaitingNowAndThen(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		holder, other := b.holder(Waiting, "A"), b.holder(PlainWrite, "B")
		write := b.queued(b.NewOwner(PlainWrite), "A")
		<-time.After(timeout * 3 / 4)
		b.queued(holder, "B")
		b.ReleaseAllLocks(other)
		<-time.After(timeout / 4)
		require.ErrorIs(t, write.result(), ErrLockTimeout)
	})
}

func TestInOrderSortsAndKeepsTheStrongerClaim(t *testing.T) {
	require.Equal(t, claims("A b C"), InOrder(claims("c a b C A a b")))
}

func TestAQueueThatMovesNeverTimesOut(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		owners := []*Owner{b.holder(Waiting, "A")}
		var last attempt
		for range 5 {
			next := b.NewOwner(Waiting)
			last = b.queued(next, "A")
			owners = append(owners, next)
		}
		for _, holder := range owners[:5] {
			require.ErrorIs(t, last.result(), errWaiting)
			<-time.After(timeout * 3 / 4)
			b.ReleaseAllLocks(holder)
		}
		require.NoError(t, last.result())
	})
}

func TestAllWhoAreStuckBehindAForgottenTransactionTimeOutTogether(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Waiting, "z")
		var batches []attempt
		for range 20 {
			batches = append(batches, b.queued(b.NewOwner(PlainWrite), "A Z"))
		}
		<-time.After(timeout)
		for _, batch := range batches {
			err := batch.result()
			require.ErrorIs(t, err, ErrLockTimeout)
			require.ErrorContains(t, err, "transaction 1 is in the way")
		}
	})
}

func TestOnlyAWaitForAnOpenTransactionTimesOut(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(NoWait, "a")
		committing := b.holder(NoWait, "B")
		plain := b.holder(PlainWrite, "C")
		committing.MarkCommitting()
		onA := b.queued(b.NewOwner(PlainWrite), "A")
		onB := b.queued(b.NewOwner(PlainWrite), "B")
		onC := b.queued(b.NewOwner(PlainWrite), "C")

		<-time.After(timeout - time.Second)
		require.ErrorIs(t, onA.result(), errWaiting)
		<-time.After(time.Second)
		require.ErrorIs(t, onA.result(), ErrLockTimeout)
		<-time.After(10 * timeout)
		b.ReleaseAllLocks(committing)
		b.ReleaseAllLocks(plain)
		require.NoError(t, errors.Join(onB.result(), onC.result()))
	})
}

func TestACancelledWaitMakesWayForThoseBehind(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Waiting, "a")
		ctx, cancel := context.WithCancel(t.Context())
		write := attempt{make(chan error, 1)}
		go func() { write.err <- b.Acquire(ctx, b.NewOwner(Waiting), claims("A")...) }()
		require.ErrorIs(t, write.result(), errWaiting)
		read := b.queued(b.NewOwner(Waiting), "a")
		cancel()
		require.ErrorIs(t, write.result(), context.Canceled)
		require.NoError(t, read.result())
	})
}

func TestOnWaitReportsQueueingAndResuming(t *testing.T) {
	var events []Wait
	var m *TransactionManager
	var holder *Owner
	m = NewTransactionManager(0, func(w Wait) {
		events = append(events, w)
		m.ReleaseAllLocks(holder)
	})
	holder = m.NewOwner(Waiting)
	waiter := m.NewOwner(Waiting)
	require.NoError(t, m.Acquire(t.Context(), holder, claims("A")...))
	require.NoError(t, m.Acquire(t.Context(), waiter, claims("a")...))
	over := events[0].Over
	require.Equal(t, []Wait{{waiter.Party, holder.Party, false, over}, {waiter.Party, holder.Party, true, over}}, events)
}

func TestARequestWhoseOnWaitPanicsLeavesTheQueue(t *testing.T) {
	m := NewTransactionManager(0, func(Wait) { panic("in OnWait") })
	holder := m.NewOwner(Waiting)
	require.NoError(t, m.Acquire(t.Context(), holder, claims("A")...))
	require.Panics(t, func() { _ = m.Acquire(t.Context(), m.NewOwner(Waiting), claims("A")...) })
	m.ReleaseAllLocks(holder)
	require.Zero(t, m.Inspect())
}
