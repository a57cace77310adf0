package lock_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// requireEitherOrderGives lets one owner take a lock, and another ask for the other
// lock. It does that both ways round, and checks the second owner's result.
func requireEitherOrderGives(t *testing.T, want error, a, b lock.Claim) {
	t.Helper()
	check := func(held, wanted lock.Claim) {
		synctest.Test(t, func(t *testing.T) {
			m := newTestManager(t)
			m.newHolder(lock.NoWait, held)

			err := m.try(m.NewOwner(lock.NoWait), wanted)
			require.ErrorIs(t, err, want, "one owner holds %v (%v), and another wants %v (%v)", held, held.Mode, wanted, wanted.Mode)
		})
	}
	check(a, b)
	check(b, a)
}

func TestARangeConflictsWithWritesInsideItAndNothingElse(t *testing.T) {
	scan := sharedRange("b", "d")
	requireEitherOrderGives(t, lock.ErrLockConflict, scan, exclusive("b"))
	requireEitherOrderGives(t, lock.ErrLockConflict, scan, exclusive("bb"))

	requireEitherOrderGives(t, nil, scan, exclusive("a"))
	requireEitherOrderGives(t, nil, scan, exclusive("d"))
	requireEitherOrderGives(t, nil, scan, shared("c"))
	requireEitherOrderGives(t, nil, scan, sharedRange("b", "d"))
}

func TestARangeForUpdateKeepsOutScansAndWritesButNotReads(t *testing.T) {
	forUpdate := exclusiveRange("b", "d")
	requireEitherOrderGives(t, lock.ErrLockConflict, forUpdate, sharedRange("c", "e"))
	requireEitherOrderGives(t, lock.ErrLockConflict, forUpdate, exclusiveRange("c", "e"))
	requireEitherOrderGives(t, lock.ErrLockConflict, forUpdate, exclusive("c"))

	requireEitherOrderGives(t, nil, forUpdate, shared("c"))
	requireEitherOrderGives(t, nil, forUpdate, exclusiveRange("d", "e"))
}

func TestACycleThroughRangesIsADeadlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Waiting, sharedRange("a", "b"))
		younger := m.newHolder(lock.Waiting, sharedRange("b", "c"))
		olderWrite := m.startWaiting(older, exclusive("b3"))

		require.ErrorIs(t, m.try(younger, exclusive("a3")), lock.ErrDeadlock, "each owner wants to write in the other's range")
		require.NoError(t, olderWrite.result(), "the older owner must get through")
	})
}

func TestAnExclusiveRangeIsShownEvenIfASharedOneOverlapsIt(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	owner := m.NewOwner(lock.NoWait)
	require.NoError(t, m.Acquire(t.Context(), owner, exclusiveRange("a", "c"), sharedRange("b", "z")))

	want := []lock.Holding{
		{Claim: exclusiveRange("a", "c"), Holder: owner.Party},
		{Claim: sharedRange("a", "z"), Holder: owner.Party},
	}
	require.Equal(t, want, m.Inspect().Held)
}
