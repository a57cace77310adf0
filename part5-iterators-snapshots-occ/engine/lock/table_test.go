package lock_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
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
		synctest.Test(t, func(t *testing.T) {
			m := newTestManager(t)
			m.newHolder(lock.NoWait, c.held)

			err := m.try(m.NewOwner(lock.NoWait), c.wanted)
			require.ErrorIs(t, err, c.want, "one owner holds %v (%v), and another wants %v (%v)", c.held, c.held.Mode, c.wanted, c.wanted.Mode)
		})
	}
}

func TestEachKeyIsRegisteredOnceAndReleaseEmptiesTheTable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestManager(t)
		owner := m.newHolder(lock.NoWait,
			shared("a"), shared("a"), exclusive("a"), shared("a"),
			exclusive("b"), shared("b"), exclusive("b"),
			shared("c"),
		)
		other := m.newHolder(lock.NoWait, shared("c"), shared("d"))
		require.Equal(t, []string{"a", "b", "c"}, owner.RegisteredKeys(), "a release must visit each key once, however often it was locked")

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
