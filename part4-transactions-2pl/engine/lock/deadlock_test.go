package lock_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/testkit/waittest"
)

func TestOfTwoUpgradesExactlyOneIsAborted(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Waiting, shared("a"))
		younger := m.newHolder(lock.Waiting, shared("a"))
		olderUpgrade := m.startWaiting(older, exclusive("a"))

		require.ErrorIs(t, m.try(younger, exclusive("a")), lock.ErrDeadlock, "each upgrade waits for the other's shared lock")
		require.NoError(t, olderUpgrade.result(), "the other upgrade must go through")
	})
}

func TestACycleThroughQueueOrderIsADeadlock(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.Waiting, shared("a"))
		second := m.newHolder(lock.Waiting, exclusive("b"))
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))

		// This read could share the lock. Only the write ahead of it is in its way.
		read := m.startWaiting(second, shared("a"))
		m.startWaiting(first, shared("b"))

		require.ErrorIs(t, write.result(), lock.ErrDeadlock, "a wait for a place in the queue must count as part of a cycle")
		const cycle = "write 3 waits for transaction 1, which waits for transaction 2, which waits for write 3"
		require.ErrorContains(t, write.result(), cycle, "the error must give the cycle, starting from the victim")
		require.NoError(t, read.result(), "with the victim gone, the read must be served")
	})
}

func TestTheYoungestIsTheVictimWhoeverClosesTheCycle(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.Waiting, exclusive("a"))
		younger := m.newHolder(lock.Waiting, exclusive("b"), shared("c"))
		youngerWrite := m.startWaiting(younger, exclusive("a"))

		require.NoError(t, m.try(older, exclusive("b")), "the older owner must get through, although it closes the cycle")
		require.ErrorIs(t, youngerWrite.result(), lock.ErrDeadlock, "the younger owner must be the victim")

		want := []lock.Claim{exclusive("b"), shared("c"), exclusive("a")}
		require.ElementsMatch(t, want, younger.ClaimsAtDeadlock(), "the victim must remember what it held and what it wanted")
		require.Nil(t, older.ClaimsAtDeadlock(), "the older owner was no victim")
	})
}

func TestARetryKeepsItsAge(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		firstAttempt := m.NewOwner(lock.Waiting)
		newcomer := m.newHolder(lock.Waiting, exclusive("b"))
		retry := firstAttempt.Retry()
		require.NoError(t, m.try(retry, exclusive("a")))
		newcomerWrite := m.startWaiting(newcomer, exclusive("a"))

		require.NoError(t, m.try(retry, exclusive("b")), "the retry must be as old as its first attempt, and so win")
		require.ErrorIs(t, newcomerWrite.result(), lock.ErrDeadlock, "the newcomer must be the victim")
	})
}

func TestOneWaitCanCloseTwoCyclesAndNeitherRunsThroughItsFirstBlocker(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		oldest := m.newHolder(lock.Waiting, exclusive("b"))
		idleReader := m.newHolder(lock.Waiting, shared("a"))
		secondReader := m.newHolder(lock.Waiting, shared("a"))
		thirdReader := m.newHolder(lock.Waiting, shared("a"))
		secondRead := m.startWaiting(secondReader, shared("b"))
		thirdRead := m.startWaiting(thirdReader, shared("b"))

		// This write waits for three readers, and two of them are waiting for its owner.
		write := m.startWaiting(oldest, exclusive("a"))
		require.ErrorIs(t, secondRead.result(), lock.ErrDeadlock, "the search must look past the idle reader")
		require.ErrorIs(t, thirdRead.result(), lock.ErrDeadlock, "the search must go on after the first cycle")

		m.ReleaseAllLocks(idleReader)
		require.NoError(t, write.result(), "the write must be served once the last reader has gone")
	})
}

func TestOneWaitCanCloseAnyNumberOfCycles(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		oldest := m.newHolder(lock.Waiting, exclusive("b"))
		for range 150 {
			m.startWaiting(m.newHolder(lock.Waiting, shared("a")), shared("b"))
		}

		require.NoError(t, m.try(oldest, exclusive("a")), "each of 150 readers is on a cycle with the writer, and must be a victim")
	})
}

// waitInRing gives each of some owners a key, and has each wait for the next one's. The
// owner at the index closer starts to wait last.
func (m testManager) waitInRing(ring []*lock.Owner, closer int) []*call {
	m.t.Helper()
	keyAt := func(i int) lock.Claim { return exclusive(fmt.Sprint("key ", i%len(ring))) }
	for i, owner := range ring {
		require.NoError(m.t, m.try(owner, keyAt(i)))
	}
	calls := make([]*call, len(ring))
	for i, owner := range ring {
		if i != closer {
			calls[i] = m.startWaiting(owner, keyAt(i+1))
		}
	}
	calls[closer] = m.start(m.t.Context(), ring[closer], keyAt(closer+1))
	return calls
}

func TestTheErrorGivesALongCycleFromTheVictimOn(t *testing.T) {
	for closer := range 4 {
		waittest.Bubble(t, func(t *testing.T) {
			m := newTestManager(t)
			first := m.NewOwner(lock.Waiting)
			second := m.NewOwner(lock.Waiting)
			third := m.NewOwner(lock.Waiting)
			youngest := m.NewOwner(lock.Waiting)
			ring := []*lock.Owner{second, youngest, first, third}

			calls := m.waitInRing(ring, closer)

			story := fmt.Sprintf("2 waits for 4, 4 for 1, 1 for 3 and 3 for 2, and %d was the last to wait", ring[closer].ID)
			require.ErrorIs(t, calls[1].result(), lock.ErrDeadlock, "4 must be the victim when %s", story)
			want := &lock.ConflictError{
				Err:    lock.ErrDeadlock,
				Claim:  exclusive("key 2"),
				Holder: first.Party,
				Cycle:  []lock.Party{youngest.Party, first.Party, third.Party, second.Party},
			}
			require.Equal(t, want, conflictIn(t, calls[1].result(), lock.ErrDeadlock), "the error when %s", story)
			require.NoError(t, calls[0].result(), "2 must get the victim's key when %s", story)
			require.ErrorIs(t, calls[2].result(), errStillWaiting, "1 must go on waiting when %s", story)
			require.ErrorIs(t, calls[3].result(), errStillWaiting, "3 must go on waiting when %s", story)
		})
	}
}

func TestACycleOfAnyLengthIsFound(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		var ring []*lock.Owner
		for range 200 {
			ring = append(ring, m.NewOwner(lock.Waiting))
		}

		calls := m.waitInRing(ring, 0)

		require.ErrorIs(t, calls[199].result(), lock.ErrDeadlock, "the youngest in a ring of 200 must be the victim")
	})
}

func TestTwoPathsToOneOwnerAreNoCycle(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.waitInDiamond()

		require.Len(t, m.Inspect().Waiting, 4, "5 waits for 3 and 4, which both wait for 2; nobody may be aborted for that")
	})
}

func TestOnlyAnOwnerOnTheCycleCanBeItsVictim(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		oldest := m.newHolder(lock.Waiting, exclusive("a"), exclusive("e"))
		middle := m.newHolder(lock.Waiting, exclusive("b"))
		victim := m.NewOwner(lock.Waiting)
		m.newHolder(lock.Waiting, exclusive("d"))

		// Owners 5 and 6 are younger than the victim. The search meets 5 first, but 5 leads
		// only to 4, who is not waiting. And 6 waits for the cycle without being part of it.
		deadEnd := m.newHolder(lock.Waiting, shared("c"))
		deadEndRead := m.startWaiting(deadEnd, shared("d"))
		bystanderRead := m.startWaiting(m.NewOwner(lock.Waiting), shared("e"))
		require.NoError(t, m.try(victim, shared("c")))
		victimRead := m.startWaiting(victim, shared("a"))
		m.startWaiting(middle, exclusive("c"))

		m.startWaiting(oldest, shared("b"))

		require.ErrorIs(t, victimRead.result(), lock.ErrDeadlock, "the search must come back from a dead end, and try the next blocker")
		want := []lock.Party{victim.Party, oldest.Party, middle.Party}
		require.Equal(t, want, conflictIn(t, victimRead.result(), lock.ErrDeadlock).Cycle, "the dead end is no part of the cycle")
		require.ErrorIs(t, deadEndRead.result(), errStillWaiting, "the dead end must go on waiting")
		require.ErrorIs(t, bystanderRead.result(), errStillWaiting, "the bystander must go on waiting")
	})
}

func TestANoWaitOwnerMakesNobodyAVictim(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		older := m.newHolder(lock.NoWait, exclusive("a"))
		younger := m.newHolder(lock.Waiting, exclusive("b"))
		youngerWrite := m.startWaiting(younger, exclusive("a"))

		require.ErrorIs(t, m.try(older, exclusive("b")), lock.ErrLockConflict, "a no-wait owner must fail at once, however old it is")
		require.NoError(t, youngerWrite.result(), "there never was a cycle of waiting")
		require.Nil(t, older.ClaimsAtDeadlock(), "a lock conflict is not a deadlock")
	})
}

func TestARequestThatIsOverAtOnceReportsNoWait(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		events := make(chan lock.Wait, 10)
		onWait := func(event lock.Wait) { events <- event }
		m := testManager{TransactionManager: lock.NewTransactionManager(0, onWait), t: t}
		older := m.newHolder(lock.Waiting, exclusive("a"))
		younger := m.newHolder(lock.Waiting, exclusive("b"))
		m.startWaiting(older, exclusive("b"))

		require.ErrorIs(t, m.try(younger, exclusive("a")), lock.ErrDeadlock)

		for len(events) > 0 {
			event := <-events
			require.Equal(t, older.Party, event.Waiter, "grantOrEnqueue must return no request for a wait that is over already")
		}
	})
}

func TestARequestIsGrantedAtOnceIfOnlyTheVictimWasAheadOfIt(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		first := m.newHolder(lock.Waiting, shared("a"))
		second := m.newHolder(lock.Waiting, exclusive("b"))
		write := m.startWaiting(m.NewOwner(lock.PlainWrite), exclusive("a"))
		m.startWaiting(first, shared("b"))

		require.NoError(t, m.try(second, shared("a")), "the read closes a cycle, and can share the lock once the write has gone")
		require.ErrorIs(t, write.result(), lock.ErrDeadlock, "the write is the youngest on the cycle")
	})
}

func TestASearchMarksEachWaitingOwnerAndSkipsThoseThatAreMarked(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		owners := m.waitInDiamond()
		const graph = "5 waits for 3 and 4, which both wait for 2, which waits for 1"

		seen := map[*lock.Owner]bool{}
		require.Nil(t, m.FindPath(owners[5], owners[5], seen), "there is no cycle when %s", graph)
		for _, id := range []int{2, 3, 4} {
			require.True(t, seen[owners[id]], "a search from 5 must leave %d marked when %s", id, graph)
		}

		require.True(t, seen[owners[5]], "a search must mark the owner that it starts from")
		require.Nil(t, m.FindPath(owners[2], owners[1], seen), "there must be no search from 2, which is marked")
		require.Nil(t, m.FindPath(owners[1], owners[1], map[*lock.Owner]bool{}), "there is no path from 1, which is not waiting")

		seen = map[*lock.Owner]bool{owners[3]: true}
		path := m.FindPath(owners[5], owners[1], seen)
		for _, owner := range path {
			require.True(t, seen[owner], "a search that finds a path must leave %d marked too", owner.ID)
		}
		want := []*lock.Owner{owners[5], owners[4], owners[2]}
		require.True(t, slices.Equal(want, path), "with 3 marked, the path from 5 to 1 must be 5, 4, 2 when %s; it is %v", graph, path)
	})
}

func TestADeadlockSearchDoesNotWalkALongQueue(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		m := newTestManager(t)
		m.newHolder(lock.Waiting, exclusive("a"))
		for range 100 {
			m.startWaiting(m.NewOwner(lock.Waiting), exclusive("a"))
		}
		newcomer := m.newHolder(lock.Waiting, exclusive("b"))
		m.startWaiting(newcomer, exclusive("a"))

		found, visited := m.SearchForDeadlock(newcomer)
		require.False(t, found, "a long queue is not a deadlock")
		require.LessOrEqual(t, visited, 3, "the search needs only the newcomer, the front of the queue and the holder")
	})
}

func TestClaimsOfTakesTheMutex(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	claimsOf := func() { m.ClaimsOf(m.NewOwner(lock.Waiting)) }

	require.True(t, waittest.TakesMutex(m.Mutex(), claimsOf), "claimsOf must not use the lock table without m.mu")
}

func TestADeadlockIsBrokenBeforeTheMutexIsReleased(t *testing.T) {
	m := lock.NewTransactionManager(0, nil)
	older := m.NewOwner(lock.Waiting)
	younger := m.NewOwner(lock.Waiting)
	require.NoError(t, m.Acquire(t.Context(), older, exclusive("a")))
	require.NoError(t, m.Acquire(t.Context(), younger, exclusive("b")))
	request, err := m.GrantOrEnqueue(younger, exclusive("a"))
	require.NoError(t, err)
	closeCycle := func() { _, _ = m.GrantOrEnqueue(older, exclusive("b")) }

	waittest.AtFirstUnlock(m.Mutex(), closeCycle, func() { err = resultOf(request) })

	require.ErrorIs(t, err, lock.ErrDeadlock, "the victim's result, when grantOrEnqueue first lets go of m.mu")
}
