package lock_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAWaitingScanKeepsItsPlaceButDoesNotTrapTheWriterItWaitsFor(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		writer := m.newHolder(lock.Waiting, exclusive("a"))
		scanner := m.NewOwner(lock.Waiting)
		scan := m.startWaiting(scanner, allKeys())
		laterWrite := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("c"))
		require.NoError(t, m.try(writer, exclusive("b")), "the scan is waiting for this writer, so the writer must pass it")

		m.ReleaseAllLocks(writer)
		require.NoError(t, scan.result(), "the scan must go before the write that came after it")
		require.NoError(t, m.try(scanner, exclusive("c")), "a write inside the owner's own range is an upgrade, and goes first")

		m.ReleaseAllLocks(scanner)
		require.NoError(t, laterWrite.result(), "the later write must be served last")
		require.Len(t, m.Inspect().Held, 1, "only the later write's lock must be left")
	})
}

func TestARangeThatIsHeldCanAlwaysBeScannedAgain(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		scanner := m.newHolder(lock.NoWait, sharedRange("c", "e"))
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("c"))

		require.NoError(t, m.try(scanner, sharedRange("c", "d")), "a write that waits for the scanner must not be in the scanner's way")
	})
}

func TestAnUpgradeDoesNotOvertakeAScanThatIsNotWaitingForIt(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		writer := m.newHolder(lock.Waiting, exclusive("a"))
		scanner := m.NewOwner(lock.Waiting)
		scan := m.startWaiting(scanner, allKeys())
		upgrader := m.newHolder(lock.Waiting, shared("b"))
		upgrade := m.startWaiting(upgrader, exclusive("b"))

		m.ReleaseAllLocks(writer)
		require.NoError(t, scan.result(), "the scan came first, and the upgrader's shared lock is not in its way")
		require.ErrorIs(t, upgrade.result(), errStillWaiting, "the upgrade must wait for the scanner")

		m.ReleaseAllLocks(scanner)
		require.NoError(t, upgrade.result(), "the upgrade must be served once the scanner has gone")
	})
}

func TestAScanDoesNotOvertakeAWriteThatIsWaiting(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		firstScanner := m.newHolder(lock.Waiting, sharedRange("a", "z"))
		writer := m.NewOwner(lock.PlainWrite)
		write := m.startWaiting(writer, exclusive("m"))
		secondScan := m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "z"))

		m.ReleaseAllLocks(firstScanner)
		require.NoError(t, write.result(), "the write must go before the scan that came after it")

		m.ReleaseAllLocks(writer)
		require.NoError(t, secondScan.result(), "the second scan must be served once the writer has gone")
	})
}

func TestAWritePassesAScanThatWaitsForItThroughAnother(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, sharedRange("a", "z"))
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("m"))

		// This scan waits for the write, which waits for the holder.
		scan := m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "z"))

		require.NoError(t, m.try(holder, exclusive("b")), "the holder must pass the scan, or they would deadlock")
		require.ErrorIs(t, scan.result(), errStillWaiting, "the scan must go on waiting, and not be a deadlock's victim")
	})
}

func TestWhoeverAScanWaitsForGoesBeforeTheWritesBehindThatScan(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), allKeys())
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("b"))

		require.NoError(t, m.try(holder, exclusive("b")), "the holder must pass the write, or they would deadlock")
		require.ErrorIs(t, write.result(), errStillWaiting, "the write must go on waiting, and not be a deadlock's victim")
	})
}

func TestNobodyGoesBeforeAnUpgrade(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)

		// A scan waits for this owner, so it ranks ahead of all who have begun since.
		early := m.newHolder(lock.Waiting, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "b"))

		reader := m.newHolder(lock.Waiting, shared("k"))
		upgrader := m.newHolder(lock.Waiting, shared("k"))
		upgrade := m.startWaiting(upgrader, exclusive("k"))
		m.startWaiting(early, exclusive("k"))

		m.ReleaseAllLocks(reader)
		require.NoError(t, upgrade.result(), "the upgrade must stay at the front, since the early owner is waiting for the upgrader")
	})
}

func TestAWaitingRequestHoldsUpOnlyThoseThatConflictWithIt(t *testing.T) {
	cases := []struct {
		waiting lock.Claim
		later   lock.Claim
		want    error
	}{
		{sharedRange("a", "d"), exclusive("c"), lock.ErrLockConflict},
		{sharedRange("a", "d"), exclusive("d"), nil},
		{sharedRange("a", "d"), shared("c"), nil},
		{sharedRange("a", "d"), sharedRange("b", "e"), nil},
		{sharedRange("a", "d"), exclusiveRange("b", "e"), lock.ErrLockConflict},
		{exclusiveRange("a", "d"), sharedRange("b", "e"), lock.ErrLockConflict},
		{exclusiveRange("a", "d"), exclusiveRange("d", "e"), nil},
		{exclusiveRange("a", "d"), shared("c"), nil},
		{exclusive("r"), sharedRange("q", "s"), lock.ErrLockConflict},
		{exclusive("r"), sharedRange("q", "r"), nil},
		{exclusive("r"), exclusive("q"), nil},
	}
	for _, c := range cases {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			m.newHolder(lock.Waiting, exclusive("a"), shared("r")) // These are in the way of no later claim.
			m.startWaiting(m.NewOwner(lock.Waiting), c.waiting)

			err := m.try(m.NewOwner(lock.NoWait), c.later)
			require.ErrorIs(t, err, c.want, "%v (%v) is waiting, and another owner wants %v (%v)", c.waiting, c.waiting.Mode, c.later, c.later.Mode)
		})
	}
}

func TestAnOwnerOvertakesOnlyThoseWhoCameAfterItsFirstLock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "c"))
		owner := m.newHolder(lock.NoWait, exclusive("x"))
		m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("w", "z"))

		require.NoError(t, m.try(owner, shared("other"), exclusive("y")), "the second scan came after the owner's first lock")
		require.ErrorIs(t, m.try(owner, exclusive("b")), lock.ErrLockConflict, "the first scan came before the owner's first lock")
	})
}

func TestAnOwnerMayOvertakeExactlyIfSomebodyWaitsForOneOfItsLocks(t *testing.T) {
	cases := []struct {
		held   lock.Claim
		wanted lock.Claim // by somebody who has to wait
		want   error
	}{
		{exclusive("k"), shared("k"), nil},
		{shared("k"), exclusive("k"), nil},
		{exclusive("k"), sharedRange("k", "l"), nil},
		{sharedRange("k", "l"), exclusive("k"), nil},
		{exclusiveRange("k", "l"), sharedRange("k", "l"), nil},
		{shared("k"), sharedRange("a", "l"), lock.ErrLockConflict},
		{exclusive("k"), shared("a"), lock.ErrLockConflict},
		{exclusive("k"), exclusive("a"), lock.ErrLockConflict},
	}
	for _, c := range cases {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			m.newHolder(lock.Waiting, exclusive("a"))
			owner := m.newHolder(lock.NoWait, c.held)
			m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "c"))
			m.startWaiting(m.NewOwner(lock.Waiting), c.wanted)

			err := m.try(owner, exclusive("b"))
			require.ErrorIs(t, err, c.want, "the owner holds %v (%v), another waits for %v (%v), and the owner wants a key inside a waiting scan",
				c.held, c.held.Mode, c.wanted, c.wanted.Mode)
		})
	}
}

func TestWithNoRangeWaitingNobodyOvertakesInAQueue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		early := m.newHolder(lock.Waiting, exclusive("a"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		holder := m.newHolder(lock.Waiting, exclusive("k"))
		first := m.startWaiting(m.NewOwner(lock.Waiting), exclusive("k"))
		m.startWaiting(early, exclusive("k"))

		m.ReleaseAllLocks(holder)

		require.NoError(t, first.result(), "the queue must be first come, first served")
	})
}

func TestAnOvertakerStaysBehindThoseWhoWaitedBeforeItsFirstLock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("k"))
		before := m.NewOwner(lock.Waiting)
		m.startWaiting(before, exclusive("k"))
		overtaker := m.newHolder(lock.Waiting, exclusive("a"))
		after := m.NewOwner(lock.Waiting)
		m.startWaiting(after, exclusive("k"))
		m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "b"))

		m.startWaiting(overtaker, exclusive("k"))

		var queue []lock.Party
		for _, waiter := range m.Inspect().Waiting[:3] {
			queue = append(queue, waiter.Party)
		}
		require.Equal(t, []lock.Party{before.Party, overtaker.Party, after.Party}, queue, `the queue for "k", which %v holds`, holder.Party)
	})
}

func TestAWatcherThatHasBeenOvertakenKeepsToItsPlaceInTheQueue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		scanner := m.newHolder(lock.Waiting, sharedRange("c", "d"))
		overtaker := m.newHolder(lock.Waiting, exclusive("a"))
		overtaken := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("c"))
		m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "b"))
		write := m.startWaiting(overtaker, exclusive("c"))

		m.ReleaseAllLocks(scanner)

		require.NoError(t, write.result(), "the front of the queue must be served, although the other write has watched for longer")
		require.ErrorIs(t, overtaken.result(), errStillWaiting)
	})
}

func TestANoWaitOwnerThatOnlyAWaitingRequestHoldsUpIsToldWhoseItIs(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))
		scanner := m.NewOwner(lock.Waiting)
		m.startWaiting(scanner, allKeys())

		err := m.try(m.NewOwner(lock.NoWait), exclusive("b"))

		require.Equal(t, scanner.Party, conflictIn(t, err, lock.ErrLockConflict).Holder)
	})
}
