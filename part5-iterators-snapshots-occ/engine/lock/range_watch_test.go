package lock_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

func TestAScanThatGivesUpMakesWayForTheWritesBehindIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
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
	synctest.Test(t, func(t *testing.T) {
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
	synctest.Test(t, func(t *testing.T) {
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
