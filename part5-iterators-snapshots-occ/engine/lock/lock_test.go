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
			b.holder(Impatient, pair[0])
			require.ErrorIs(t, b.try(b.NewOwner(Impatient), pair[1]), want, "%v", pair)
		})
	}
}

func TestAConflictNamesKeyAndHolderAndCostsAllLocks(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first, second := b.holder(Impatient, "a"), b.holder(Impatient, "a B")
		err := b.try(second, "A")
		require.ErrorIs(t, err, ErrConflict)
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`)
		require.NoError(t, b.try(first, "B"))
		require.NoError(t, b.try(first, "A"), "a sole reader upgrades")
	})
}

func TestEachKeyIsRegisteredOnceAndReleaseEmptiesTheTable(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		o, other := b.holder(Impatient, "a a A a B b B c"), b.holder(Impatient, "c d")
		require.Equal(t, []string{"a", "b", "c"}, o.lockAcquiredKeys, "all that a release has to visit")
		b.ReleaseAllLocks(o)
		require.Len(t, b.Inspect().Held, 2)
		b.ReleaseAllLocks(other)
		require.Empty(t, b.keyVsLocksAcquiredMap)
	})
}

func TestTheQueueIsFirstComeFirstServed(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		reader, writer := b.holder(Patient, "a"), b.NewOwner(Patient)
		write := b.queued(writer, "A")
		second, third := b.queued(b.NewOwner(Patient), "a"), b.queued(b.NewOwner(Patient), "a")
		require.ErrorIs(t, b.try(b.NewOwner(Impatient), "a"), ErrLockConflict)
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
		first, second := b.holder(Patient, "a"), b.holder(Patient, "a")
		write := b.queued(b.NewOwner(PlainWrite), "A")
		upgrade := b.queued(first, "A")
		b.ReleaseAllLocks(second)
		require.NoError(t, upgrade.result())
		require.ErrorIs(t, write.result(), errWaiting)
	})
}

func TestOfTwoUpgradesExactlyOneIsAborted(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first, second := b.holder(Patient, "a"), b.holder(Patient, "a")
		upgrade := b.queued(first, "A")
		require.ErrorIs(t, b.try(second, "A"), ErrDeadlock)
		require.NoError(t, upgrade.result())
	})
}

func TestACycleThroughQueueOrderIsADeadlock(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first, second := b.holder(Patient, "a"), b.holder(Patient, "B")
		write := b.queued(b.NewOwner(PlainWrite), "A")
		read := b.queued(second, "a") // only the queue is in its way
		err := b.try(first, "b")
		require.ErrorIs(t, err, ErrDeadlock)
		require.ErrorContains(t, err, "transaction 1 waits for transaction 2, which waits for write 3, which waits for transaction 1")
		require.NoError(t, write.result())
		require.ErrorIs(t, read.result(), errWaiting)
	})
}

func TestANewcomerToALongQueueNeedsNoSearch(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Patient, "A")
		b.queued(b.holder(Patient, "B"), "A")
		newcomer := b.holder(Patient, "C")
		b.queued(newcomer, "A")
		require.False(t, b.mayBeWaitedFor(newcomer.waiting))
	})
}

func TestAWaitingBatchHoldsNothing(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		txn := b.holder(Impatient, "b")
		batch := b.queued(b.NewOwner(PlainWrite), "A B C")
		require.NoError(t, b.try(txn, "A"))
		b.ReleaseAllLocks(b.holder(PlainWrite, "C"))
		b.ReleaseAllLocks(txn)
		require.NoError(t, batch.result())
	})
}

func TestABatchIsOvertakenOnlyOnce(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		onA := b.holder(PlainWrite, "A")
		batch := b.queued(b.NewOwner(PlainWrite), "A B")
		onB := b.holder(PlainWrite, "B")
		b.ReleaseAllLocks(onA)
		b.queued(b.NewOwner(PlainWrite), "A")
		b.ReleaseAllLocks(onB)
		require.NoError(t, batch.result())
	})
}

func TestAPlainWriteThatClosesACycleIsNotItsVictim(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first, second, third := b.holder(Patient, "A"), b.holder(Patient, "B"), b.holder(Patient, "C")
		batch := b.queued(b.NewOwner(PlainWrite), "A B")
		b.queued(third, "a")
		read := b.queued(second, "c")
		b.ReleaseAllLocks(first)
		require.ErrorIs(t, read.result(), ErrDeadlock)
		require.NoError(t, batch.result())
	})
}

func TestOnlyAWaitForAnOpenTransactionTimesOut(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Impatient, "a")
		committing, plain := b.holder(Impatient, "B"), b.holder(PlainWrite, "C")
		b.MarkCommitting(committing)
		onA, onB, onC := b.queued(b.NewOwner(PlainWrite), "A"), b.queued(b.NewOwner(PlainWrite), "B"), b.queued(b.NewOwner(PlainWrite), "C")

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
		b.holder(Patient, "a")
		ctx, cancel := context.WithCancel(t.Context())
		write := attempt{make(chan error, 1)}
		go func() { write.err <- b.Acquire(ctx, b.NewOwner(Patient), claims("A")...) }()
		require.ErrorIs(t, write.result(), errWaiting)
		read := b.queued(b.NewOwner(Patient), "a")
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
	holder = m.NewOwner(Patient)
	waiter := m.NewOwner(Patient)
	require.NoError(t, m.Acquire(t.Context(), holder, claims("A")...))
	require.NoError(t, m.Acquire(t.Context(), waiter, claims("a")...))
	over := events[0].Over
	require.Equal(t, []Wait{{waiter.Party, holder.Party, false, over}, {waiter.Party, holder.Party, true, over}}, events)
}
