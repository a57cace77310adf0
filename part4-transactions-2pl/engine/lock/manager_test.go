package lock_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAConflictNamesKeyAndHolderAndCostsAllLocks(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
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

func TestAConflictSaysWhatWasWantedAndLeavesTheHolderAlone(t *testing.T) {
	for _, wanted := range []lock.Claim{shared("a"), exclusive("a")} {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			holder := m.newHolder(lock.NoWait, exclusive("a"))

			conflict := conflictIn(t, m.try(m.NewOwner(lock.NoWait), wanted), lock.ErrLockConflict)

			require.Equal(t, &lock.ConflictError{Err: lock.ErrLockConflict, Claim: wanted, Holder: holder.Party}, conflict)
			m.requireHeld([]string{"a exclusive 1"}, "a request that fails must change nothing")
		})
	}
}

func TestAcquireAndReleaseTakeTheMutex(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	owner := m.NewOwner(lock.NoWait)
	acquire := func() { _ = m.Acquire(t.Context(), owner, shared("a")) }
	release := func() { m.ReleaseAllLocks(owner) }

	require.True(t, waittest.TakesMutex(m.Mutex(), acquire), "Acquire must not use the lock table without m.mu")
	require.True(t, waittest.TakesMutex(m.Mutex(), release), "ReleaseAllLocks must not use the lock table without m.mu")
}

func TestTheTraceHearsOfARelease(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	var actions []lock.Action
	m.Trace = func(event lock.Event) { actions = append(actions, event.Action) }
	owner := m.NewOwner(lock.NoWait)
	require.NoError(t, m.Acquire(t.Context(), owner, shared("a"), shared("b")))

	m.ReleaseAllLocks(owner)

	want := []lock.Action{lock.Granted, lock.Granted, lock.Released}
	require.Equal(t, want, actions, "ReleaseAllLocks must call Trace.releasing once, while the owner still lists its keys")
}

func TestTheTraceHearsOfAReleaseBeforeItHappens(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	owner := m.NewOwner(lock.NoWait)
	require.NoError(t, m.Acquire(t.Context(), owner, shared("a"), exclusive("b")))
	var sizes []int
	m.Trace = func(lock.Event) { sizes = append(sizes, m.LockTableSize()) }

	m.ReleaseAllLocks(owner)

	require.Equal(t, []int{2}, sizes, "the size of the lock table when the trace hears of a release of 2 keys")
}

func TestAReleaseChangesNothingUntilItHasTheMutex(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	owner := m.NewOwner(lock.NoWait)
	require.NoError(t, m.Acquire(t.Context(), owner, shared("a")))

	m.Mutex().Lock()
	_, done := waittest.StartUntilItWaits(func() { m.ReleaseAllLocks(owner) })
	sizes := []int{len(owner.RegisteredKeys()), m.LockTableSize(), m.PeakTableSize()}
	m.Mutex().Unlock()
	<-done

	require.Equal(t, []int{1, 1, 0}, sizes, "the owner's keys, the table's size and peakTableSize, while somebody else holds m.mu")
}

func TestAClaimAndAReleaseEachHoldTheMutexUntilTheyAreDone(t *testing.T) {
	const keyCount = 5000 // This is enough for shrinkTable, which then resets peakTableSize.
	m := lock.NewTransactionManager(0, nil)
	owner := m.NewOwner(lock.NoWait)
	var sizes []int
	look := func() { sizes = []int{len(owner.RegisteredKeys()), m.LockTableSize(), m.PeakTableSize()} }
	const what = "the owner's keys, the table's size and peakTableSize"

	waittest.AtFirstUnlock(m.Mutex(), func() { _ = m.Acquire(t.Context(), owner, shared("a")) }, look)
	require.Equal(t, []int{1, 1, 0}, sizes, "%s, when the first claim lets go of m.mu", what)

	for i := range keyCount {
		m.TryAcquire(owner, shared(strconv.Itoa(i)))
	}
	waittest.AtFirstUnlock(m.Mutex(), func() { m.ReleaseAllLocks(owner) }, look)
	require.Equal(t, []int{0, 0, 0}, sizes, "%s, when a large release lets go of m.mu", what)
}

func TestAConflictNamesAHolderWhoGoesStraightAfterwards(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	holder := m.NewOwner(lock.NoWait)
	require.NoError(t, m.Acquire(t.Context(), holder, exclusive("a")))
	var err error
	acquire := func() { err = m.Acquire(t.Context(), m.NewOwner(lock.NoWait), shared("a")) }
	release := func() {
		m.Mutex().Unlock()
		m.ReleaseAllLocks(holder)
		m.Mutex().Lock()
	}

	waittest.AtFirstUnlock(m.Mutex(), acquire, release)

	// There is no error if the release has come first.
	if err != nil {
		require.Equal(t, holder.Party, conflictIn(t, err, lock.ErrLockConflict).Holder, "m.mu must be held from the refusal until the error is made")
	}
}
