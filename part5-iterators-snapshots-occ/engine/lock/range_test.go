package lock_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

// requireEitherOrderGives lets one owner take a lock, and another ask for the other
// lock. It does that both ways round, and checks the second owner's result.
func requireEitherOrderGives(t *testing.T, want error, a, b lock.Claim) {
	t.Helper()
	check := func(held, wanted lock.Claim) {
		waittest.Bubble(t, func(t *testing.T) {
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

	requireEitherOrderGives(t, lock.ErrLockConflict, sharedRange("b", ""), exclusive("zzz"))
}

func TestARangeForUpdateKeepsOutScansAndWritesButNotReads(t *testing.T) {
	forUpdate := exclusiveRange("b", "d")
	requireEitherOrderGives(t, lock.ErrLockConflict, forUpdate, sharedRange("c", "e"))
	requireEitherOrderGives(t, lock.ErrLockConflict, forUpdate, exclusiveRange("c", "e"))
	requireEitherOrderGives(t, lock.ErrLockConflict, forUpdate, exclusive("c"))

	requireEitherOrderGives(t, nil, forUpdate, shared("c"))
	requireEitherOrderGives(t, nil, forUpdate, exclusiveRange("d", "e"))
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

func TestAnOwnersOwnLocksAreNeverInItsWay(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		claims := []lock.Claim{exclusive("b"), sharedRange("a", "z"), exclusive("c"), exclusiveRange("a", "d"), allKeys()}

		require.NoError(t, m.try(m.NewOwner(lock.NoWait), claims...), "one owner must get all of %v", claims)
	})
}

func TestAScanSeesEveryExclusiveKeyOfAWriterAndNoSharedOne(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		scanOf := func(lower, upper string) error {
			scanner := m.NewOwner(lock.NoWait)
			defer m.ReleaseAllLocks(scanner)
			return m.try(scanner, sharedRange(lower, upper))
		}
		writer := m.newHolder(lock.NoWait, exclusive("a"), shared("m"), shared("p"))
		require.NoError(t, scanOf("b", "z"), "the writer has only shared locks from b up to z")

		// The scan above has made the manager sort the writer's keys. These come afterwards.
		require.NoError(t, m.try(writer, exclusive("x"), exclusive("m"), shared("r")))
		require.ErrorIs(t, scanOf("w", "z"), lock.ErrLockConflict, `the writer has since locked "x"`)
		require.ErrorIs(t, scanOf("l", "n"), lock.ErrLockConflict, `the writer has since upgraded "m"`)
		require.NoError(t, scanOf("n", "w"), "the writer has only shared locks from n up to w")
	})
}

func TestAnOwnerThatHasReleasedItsLocksStartsFromNothing(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		owner := m.newHolder(lock.NoWait, exclusive("a"), exclusive("b"), sharedRange("m", "n"), sharedRange("n", "o"))
		m.newHolder(lock.NoWait, sharedRange("p", "q"))

		m.ReleaseAllLocks(owner)
		require.Equal(t, 1, m.RangeRecordCount(), "only the other scanner must be left among the scanners and writers")
		require.NoError(t, m.try(owner, exclusive("z"), sharedRange("x", "y")))

		require.NoError(t, m.try(m.NewOwner(lock.NoWait), sharedRange("a", "c"), exclusive("m")), "the owner's old locks must be gone")
		require.ErrorIs(t, m.try(m.NewOwner(lock.NoWait), sharedRange("z", "")), lock.ErrLockConflict, "the owner's new key must count")
		require.ErrorIs(t, m.try(m.NewOwner(lock.NoWait), exclusive("x")), lock.ErrLockConflict, "the owner's new range must count")
	})
}

func TestALockOnARangeLeavesNothingInTheLockTable(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		scanner := m.newHolder(lock.NoWait, sharedRange("a", "c"))

		require.Equal(t, []lock.Holding{{Claim: sharedRange("a", "c"), Holder: scanner.Party}}, m.Inspect().Held)
	})
}

func TestAConflictOverARangeNamesTheHolder(t *testing.T) {
	for _, claims := range [][2]lock.Claim{{allKeys(), exclusive("a")}, {exclusive("a"), allKeys()}} {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			holder := m.newHolder(lock.NoWait, claims[0])

			err := m.try(m.NewOwner(lock.NoWait), claims[1])

			var conflict *lock.ConflictError
			require.ErrorAs(t, err, &conflict, "one owner holds %v, and another wants %v", claims[0], claims[1])
			require.Equal(t, holder.Party, conflict.Holder)
			require.Empty(t, m.Inspect().Waiting, "the request that has failed must be gone")
			require.Zero(t, holder.WatcherCount(), "the request that has failed must have stopped watching")
		})
	}
}
