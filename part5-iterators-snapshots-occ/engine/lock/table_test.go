package lock_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAKeyHasManyReadersOrOneWriter(t *testing.T) {
	cases := []struct {
		held   lock.Claim
		wanted lock.Claim
		want   error
	}{
		{held: shared("a"), wanted: shared("a"), want: nil},
		{held: shared("a"), wanted: exclusive("a"), want: lock.ErrLockConflict},
		{held: exclusive("a"), wanted: shared("a"), want: lock.ErrLockConflict},
		{held: exclusive("a"), wanted: exclusive("a"), want: lock.ErrLockConflict},
		{held: exclusive("a"), wanted: exclusive("b"), want: nil},
	}
	for _, c := range cases {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			m.newHolder(lock.NoWait, c.held)

			err := m.try(m.NewOwner(lock.NoWait), c.wanted)
			require.ErrorIs(t, err, c.want, "one owner holds %v (%v), and another wants %v (%v)", c.held, c.held.Mode, c.wanted, c.wanted.Mode)
		})
	}
}

func TestAnOwnerIsNeverInItsOwnWay(t *testing.T) {
	cases := []struct {
		first  lock.Claim
		second lock.Claim
		want   string
	}{
		{first: shared("a"), second: shared("a"), want: "a shared 1"},
		{first: shared("a"), second: exclusive("a"), want: "a exclusive 1"},
		{first: exclusive("a"), second: shared("a"), want: "a exclusive 1"},
		{first: exclusive("a"), second: exclusive("a"), want: "a exclusive 1"},
	}
	for _, c := range cases {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			m.newHolder(lock.NoWait, c.first, c.second)

			asked := fmt.Sprint(c.first.Mode, " and then ", c.second.Mode)
			m.requireHeld([]string{c.want}, "an owner who asks for "+asked+" must be listed once, in the stronger mode")
		})
	}
}

func TestAReaderMayUpgradeOnlyWhenTheOthersHaveGone(t *testing.T) {
	for upgraderAt := range 3 {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			var readers []*lock.Owner
			for range 3 {
				readers = append(readers, m.newHolder(lock.NoWait, shared("a")))
			}
			upgrader := readers[upgraderAt]
			others := slices.Delete(readers, upgraderAt, upgraderAt+1)

			conflict := conflictIn(t, m.try(upgrader, exclusive("a")), lock.ErrLockConflict)
			require.NotEqual(t, upgrader.Party, conflict.Holder, "the error must name one of the other readers")
			want := []string{fmt.Sprint("a shared ", others[0].ID), fmt.Sprint("a shared ", others[1].ID)}
			m.requireHeld(want, "a failed upgrade must leave the other two readers their locks")

			m.ReleaseAllLocks(others[0])
			m.requireHeld(want[1:], "a reader who goes must leave the other its lock")
			require.NoError(t, m.try(others[1], exclusive("a")), "the last reader must be able to upgrade")
		})
	}
}

func TestConflictingHoldersAreAllTheOthersWhoAreInTheWay(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.NoWait, shared("a"), exclusive("b"))
		m.newHolder(lock.NoWait, shared("a"))
		m.newHolder(lock.NoWait, shared("a"))
		stranger := m.NewOwner(lock.NoWait)

		cases := []struct {
			owner *lock.Owner
			claim lock.Claim
			want  []uint64
		}{
			{stranger, exclusive("c"), nil},
			{stranger, shared("a"), nil},
			{stranger, exclusive("a"), []uint64{1, 2, 3}},
			{stranger, shared("b"), []uint64{1}},
			{first, exclusive("a"), []uint64{2, 3}},
			{first, exclusive("b"), nil},
		}
		for _, c := range cases {
			require.ElementsMatch(t, c.want, m.ConflictingHolders(c.owner, c.claim),
				`1, 2 and 3 read "a", 1 writes "b", and %d wants %v (%v)`, c.owner.ID, c.claim, c.claim.Mode)
		}
	})
}

func TestEachKeyIsRegisteredOnceAndReleaseEmptiesTheTable(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		owner := m.newHolder(lock.NoWait,
			shared("a"), shared("a"), exclusive("a"), shared("a"),
			exclusive("b"), shared("b"), exclusive("b"),
			shared("c"),
		)
		other := m.newHolder(lock.NoWait, shared("c"), shared("d"))
		require.ElementsMatch(t, []string{"a", "b", "c"}, owner.RegisteredKeys(), "a release must visit each key once, however often it was locked")

		m.ReleaseAllLocks(owner)
		want := []lock.Holding{
			{Claim: shared("c"), Holder: other.Party},
			{Claim: shared("d"), Holder: other.Party},
		}
		require.Equal(t, want, m.Inspect().Held, "a release must leave just the other owner's locks")

		m.ReleaseAllLocks(other)
		require.Zero(t, m.LockTableSize(), "a key that nobody holds must leave the lock table")
	})
}

func TestAReleaseVisitsOnlyTheKeysThatItsOwnerLists(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		owner := m.newHolder(lock.NoWait, exclusive("a"))
		owner.UnregisterKeys()

		m.ReleaseAllLocks(owner)

		m.requireHeld([]string{"a exclusive 1"}, "only a search of the whole table could have found this key")
	})
}

func TestASecondReleaseTakesNothingFromTheNextHolder(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.NoWait, exclusive("a"))
		m.ReleaseAllLocks(first)
		require.Empty(t, first.RegisteredKeys(), "a release must empty the owner's list of keys")
		m.newHolder(lock.NoWait, exclusive("a"))

		m.ReleaseAllLocks(first)

		m.requireHeld([]string{"a exclusive 2"}, "an owner with no locks has nothing to release")
	})
}
