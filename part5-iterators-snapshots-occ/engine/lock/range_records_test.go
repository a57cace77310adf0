package lock

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// These tests call the small functions one at a time, before the manager uses them.

func claimOfRange(lower, upper string, mode Mode) Claim {
	return Claim{Range: &ranges.Range{Lower: lower, Upper: upper}, Mode: mode}
}

func TestHaveRangeConflictFollowsTheTableInEitherOrder(t *testing.T) {
	scan := claimOfRange("b", "d", Shared)
	forUpdate := claimOfRange("c", "e", Exclusive)
	read := Claim{Key: "c", Mode: Shared}
	write := Claim{Key: "c", Mode: Exclusive}
	cases := []struct {
		a    Claim
		b    Claim
		want bool
	}{
		{scan, read, false},
		{scan, write, true},
		{scan, scan, false},
		{scan, forUpdate, true},
		{forUpdate, read, false},
		{forUpdate, write, true},
		{forUpdate, forUpdate, true},
		{scan, Claim{Key: "d", Mode: Exclusive}, false},
		{scan, claimOfRange("d", "e", Exclusive), false},
		{write, write, false},
	}
	for _, c := range cases {
		require.Equal(t, c.want, haveRangeConflict(c.a, c.b), "%v (%v) and %v (%v)", c.a, c.a.Mode, c.b, c.b.Mode)
		require.Equal(t, c.want, haveRangeConflict(c.b, c.a), "%v (%v) and %v (%v)", c.b, c.b.Mode, c.a, c.a.Mode)
	}
}

func TestTheSetOfExclusiveKeysIsBuiltOnceAndOnlyWhenItIsNeeded(t *testing.T) {
	m := NewTransactionManager(0, nil)
	owner := m.NewOwner(NoWait)
	require.NoError(t, m.Acquire(t.Context(), owner, Claim{Key: "a", Mode: Exclusive}))
	require.Nil(t, owner.exclusiveKeys, "no scan has needed the set yet")

	first := m.exclusiveKeysOf(owner)

	require.Same(t, first, m.exclusiveKeysOf(owner), "a second call must not build the set again")
}

func TestStopWatchingEndsAWatchAtBothEnds(t *testing.T) {
	watched := &Owner{}
	r := &request{watching: watched}
	other := &request{watching: watched}
	watched.watchers = []*request{r, other}

	r.stopWatching()
	r.stopWatching()

	require.Nil(t, r.watching, "the request's end of the watch")
	require.Equal(t, []*request{other}, watched.watchers, "the owner's end of the watch")
}

func TestServeWatchersEndsEveryWatchAndSkipsThoseWhoNoLongerWait(t *testing.T) {
	m := NewTransactionManager(0, nil)
	watched := m.NewOwner(Waiting)

	// This request is not its owner's, as if serving an earlier watcher had aborted it.
	aborted := &request{owner: m.NewOwner(Waiting), claim: claimOfRange("a", "b", Shared), over: make(chan struct{})}
	aborted.watching = watched
	watched.watchers = []*request{aborted}

	m.serveWatchers(watched)

	require.Empty(t, m.Inspect().Held, "a request whose wait has ended must not be granted")
	require.Nil(t, aborted.watching, "the request's end of the watch")
	require.Empty(t, watched.watchers, "the owner's end of the watch")
}

func TestTicketsCountFromOneAndAreNeverDrawnAgain(t *testing.T) {
	var list arrivals
	for want := uint64(1); want <= 3; want++ {
		require.Equal(t, want, list.nextTicket())
		r := &request{}
		list.add(r)
		require.Equal(t, want, r.ticket)
		list.remove(r)
	}
}

func TestOnlyAClaimForARangeBuildsAWritersSetOfExclusiveKeys(t *testing.T) {
	m := NewTransactionManager(0, nil)
	writer := m.NewOwner(NoWait)
	require.NoError(t, m.Acquire(t.Context(), writer, Claim{Key: "a", Mode: Exclusive}, Claim{Key: "b", Mode: Exclusive}))

	require.ErrorIs(t, m.Acquire(t.Context(), m.NewOwner(NoWait), Claim{Key: "a", Mode: Exclusive}), ErrLockConflict)

	require.Nil(t, writer.exclusiveKeys, "no scan has needed the set yet")
}

func TestAnOwnerOfManyKeysAndRangesHasEachOnRecordUntilItReleasesThem(t *testing.T) {
	m := NewTransactionManager(0, nil)
	owner := m.NewOwner(NoWait)
	const count = 200
	for i := range count {
		name := fmt.Sprintf("%03d", i*7%count)
		require.NoError(t, m.Acquire(t.Context(), owner, Claim{Key: name, Mode: Exclusive}, claimOfRange(name+"a", name+"b", Exclusive)))
		if i == count/2 {
			m.exclusiveKeysOf(owner)
		}
	}

	require.Len(t, m.exclusiveKeysOf(owner).All(), count, "exclusiveKeys")
	require.Len(t, owner.scans.all.All(), count, "scans.all")
	require.Len(t, owner.scans.exclusive.All(), count, "scans.exclusive")
	require.Len(t, m.claimsOf(owner), 2*count, "claimsOf")
	m.ReleaseAllLocks(owner)
	require.Nil(t, owner.exclusiveKeys, "exclusiveKeys, after the release")
}
