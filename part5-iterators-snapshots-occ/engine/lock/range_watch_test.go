package lock_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestAScanWaitsUntilEveryWriterInItsRangeHasGone(t *testing.T) {
	for _, firstToGo := range []int{0, 1} {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			writers := []*lock.Owner{m.newHolder(lock.Waiting, exclusive("b")), m.newHolder(lock.Waiting, exclusive("d"))}
			scan := m.startWaiting(m.NewOwner(lock.Waiting), sharedRange("a", "z"))
			require.ElementsMatch(t, []lock.Party{writers[0].Party, writers[1].Party}, m.Inspect().Waiting[0].WaitsFor)

			m.ReleaseAllLocks(writers[firstToGo])
			require.ErrorIs(t, scan.result(), errStillWaiting, "writer %d has gone, but the other is still there", firstToGo)
			m.ReleaseAllLocks(writers[1-firstToGo])
			require.NoError(t, scan.result(), "both writers have gone, writer %d first", firstToGo)
		})
	}
}

func TestAWriteWaitsUntilEveryScanOfItsKeyHasGone(t *testing.T) {
	for _, firstToGo := range []int{0, 1} {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			scanners := []*lock.Owner{m.newHolder(lock.Waiting, allKeys()), m.newHolder(lock.Waiting, allKeys())}
			write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("b"))

			m.ReleaseAllLocks(scanners[firstToGo])
			require.ErrorIs(t, write.result(), errStillWaiting, "scanner %d has gone, but the other is still there", firstToGo)
			m.ReleaseAllLocks(scanners[1-firstToGo])
			require.NoError(t, write.result(), "both scanners have gone, scanner %d first", firstToGo)
		})
	}
}

func TestAWriteThatReachesTheFrontOfItsQueueStartsToWatch(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		scanner := m.newHolder(lock.Waiting, allKeys())
		ctx, cancel := context.WithCancel(t.Context())
		first := m.start(ctx, m.NewOwner(lock.Waiting), exclusive("b"))
		require.ErrorIs(t, first.result(), errStillWaiting)
		second := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("b"))
		require.Equal(t, 1, scanner.WatcherCount(), "only the front of a queue watches")

		cancel()
		require.ErrorIs(t, first.result(), context.Canceled)
		require.Equal(t, 1, scanner.WatcherCount(), "the second write must watch in place of the first")

		m.ReleaseAllLocks(scanner)
		require.NoError(t, second.result(), "the release of the range must serve the second write")
	})
}

func TestARequestThatIsTriedAgainWatchesOnlyOnce(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		scanner := m.newHolder(lock.Waiting, allKeys())
		reader := m.newHolder(lock.Waiting, shared("b"))
		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("b"))

		m.ReleaseAllLocks(reader)

		require.Equal(t, 1, scanner.WatcherCount(), "the write must end its old watch before it starts a new one")
	})
}

func TestACycleThroughRangesIsADeadlock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Waiting, sharedRange("a", "b"))
		younger := m.newHolder(lock.Waiting, sharedRange("b", "c"))
		olderWrite := m.startWaiting(older, exclusive("b3"))

		require.ErrorIs(t, m.try(younger, exclusive("a3")), lock.ErrDeadlock, "each owner wants to write in the other's range")
		require.NoError(t, olderWrite.result(), "the older owner must get through")
	})
}

func TestADeadlocksVictimListsItsRangesForItsRetry(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Waiting, exclusive("m"))
		younger := m.newHolder(lock.Waiting, sharedRange("a", "b"), exclusive("x"))
		m.startWaiting(older, sharedRange("w", "y"))

		require.ErrorIs(t, m.try(younger, sharedRange("l", "n")), lock.ErrDeadlock, "each owner wants to scan the other's key")

		want := []lock.Claim{sharedRange("a", "b"), exclusive("x"), sharedRange("l", "n")}
		require.ElementsMatch(t, want, younger.ClaimsAtDeadlock())
	})
}

func TestAWaitForARangeEndsAtTheTimeoutOrARefusal(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))

		scan := m.startWaiting(m.NewOwner(lock.Waiting), allKeys())
		advanceClock(2 * timeout)
		require.ErrorIs(t, scan.result(), lock.ErrLockTimeout)

		scan = m.startWaiting(m.NewOwner(lock.Waiting), allKeys())
		refusal := errors.New("closed")
		m.Refuse(refusal, lock.Shared)
		require.ErrorIs(t, scan.result(), refusal)
	})
}

func TestAnOptimisticCommitDoesNotWaitForAnOpenTransactionThroughARange(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, shared("a"), sharedRange("x", "z"))

		err := m.try(m.NewOwner(lock.Optimistic), exclusive("y"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "an open transaction has scanned the key")

		m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		err = m.try(m.NewOwner(lock.Optimistic), sharedRange("a", "c"))
		require.ErrorIs(t, err, lock.ErrLockConflict, "the range is behind a write that waits for an open transaction")
	})
}

func TestAnOptimisticCommitThatComesToWatchAnOpenTransactionFails(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.PlainWrite, exclusive("a"))
		second := m.newHolder(lock.PlainWrite, exclusive("b"))
		m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		last := m.NewOwner(lock.PlainWrite)
		m.startWaiting(last, exclusive("b"))

		// The commit watches only the last request, which leads to no open transaction.
		commit := m.startWaiting(m.NewOwner(lock.Optimistic), allKeys())
		m.ReleaseAllLocks(first)
		m.ReleaseAllLocks(second)
		synctest.Wait()
		m.ReleaseAllLocks(last)

		require.ErrorIs(t, commit.result(), lock.ErrLockConflict, `an open transaction has got "a" meanwhile, so the commit must stop waiting`)
	})
}

func TestAScanThatGivesUpMakesWayForTheWritesBehindIt(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		// The scanner's onWait will panic. Its Acquire then ends without a release of
		// its locks, so giving up the request must be enough to serve the write.
		var scanner *lock.Owner
		panicNow := make(chan struct{})
		onWait := func(event lock.Wait) {
			if event.Waiter == scanner.Party {
				<-panicNow
				panic("in onWait")
			}
		}
		m := testManager{TransactionManager: lock.NewTransactionManager(timeout, onWait), t: t}
		m.newHolder(lock.Waiting, exclusive("a"))

		scanner = m.NewOwner(lock.Waiting)
		go func() {
			defer func() { _ = recover() }()
			_ = m.Acquire(t.Context(), scanner, allKeys())
		}()
		synctest.Wait()
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("b"))

		close(panicNow)
		require.NoError(t, write.result(), "only the scan was in the write's way")
	})
}

func TestScansAndWritesInALongQueueEachWatchSomebodyElse(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holder := m.newHolder(lock.Waiting, exclusive("a"))
		var owners []*lock.Owner
		var calls []*call
		for range 50 {
			scanner := m.NewOwner(lock.Waiting)
			scan := m.startWaiting(scanner, allKeys())
			writer := m.NewOwner(lock.PlainWrite)
			write := m.startWaiting(writer, exclusive("a"))
			owners = append(owners, scanner, writer)
			calls = append(calls, scan, write)
		}

		for i, next := range owners {
			require.LessOrEqual(t, holder.WatcherCount(), 2, "the release by %v must not try the whole queue again", holder.Party)
			m.ReleaseAllLocks(holder)
			require.NoError(t, calls[i].result(), "it must now be the turn of %v", next.Party)
			holder = next
		}
	})
}

func TestACycleThatShowsOnlyWhenAnotherScanHasGoneIsADeadlock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		holderOfA := m.newHolder(lock.Waiting, exclusive("a"))
		holderOfD := m.newHolder(lock.Waiting, exclusive("d"))
		firstScanner := m.NewOwner(lock.Waiting)
		secondScanner := m.NewOwner(lock.Waiting)
		m.startWaiting(firstScanner, sharedRange("a", "c"))
		secondScan := m.startWaiting(secondScanner, sharedRange("b", "e"))

		writer := m.newHolder(lock.Waiting, exclusive("m"))
		m.startWaiting(holderOfA, exclusive("m"))
		// This write is behind both scans, but it watches only the second.
		write := m.startWaiting(writer, exclusive("b"))

		m.ReleaseAllLocks(holderOfD)
		require.NoError(t, secondScan.result(), `only the lock on "d" was in the second scan's way`)
		m.ReleaseAllLocks(secondScanner)

		// The write now watches the first scan, which waits for "a", whose holder waits for "m".
		require.ErrorIs(t, write.result(), lock.ErrDeadlock, "a request that watches somebody new must be checked for a cycle again")
	})
}
