package lock

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

func span(lower, upper string) Claim { return Claim{Range: &ranges.Range{Lower: lower, Upper: upper}} }

func TestARangeConflictsWithWritesInsideItAndNothingElse(t *testing.T) {
	for word, want := range map[string]error{"A": nil, "B": ErrLockConflict, "BB": ErrLockConflict, "c": nil, "D": nil} {
		run(t, func(t *testing.T, b bench) {
			scanner := b.NewOwner(NoWait)
			require.NoError(t, b.start(scanner, span("b", "d")).result())
			require.NoError(t, b.start(b.NewOwner(NoWait), span("b", "d")).result(), "scans share")
			require.ErrorIs(t, b.try(b.NewOwner(NoWait), word), want, "%s after the scan", word)
		})
		run(t, func(t *testing.T, b bench) {
			b.holder(NoWait, word)
			require.ErrorIs(t, b.start(b.NewOwner(NoWait), span("b", "d")).result(), want, "%s before the scan", word)
		})
	}
}

func TestAWaitingScanKeepsItsPlaceButDoesNotTrapTheWriterItWaitsFor(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		writer := b.holder(Waiting, "A")
		scanner := b.NewOwner(Waiting)
		scan := b.start(scanner, span("", ""))
		require.ErrorIs(t, scan.result(), errWaiting)
		later := b.queued(b.NewOwner(PlainWrite), "C")
		require.NoError(t, b.try(writer, "B"))

		b.ReleaseAllLocks(writer)
		require.NoError(t, scan.result())
		require.NoError(t, b.try(scanner, "C"), "writing inside its own range is an upgrade")
		b.ReleaseAllLocks(scanner)
		require.NoError(t, later.result())
		require.Len(t, b.Inspect().Held, 1)
	})
}

func TestARangeThatIsHeldCanAlwaysBeScannedAgain(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		scanner := b.NewOwner(NoWait)
		require.NoError(t, b.start(scanner, span("c", "e")).result())
		b.queued(b.NewOwner(PlainWrite), "C")
		require.NoError(t, b.start(scanner, span("c", "d")).result())
	})
}

func TestAnUpgradeDoesNotOvertakeAScanThatIsNotWaitingForIt(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		writer := b.holder(Waiting, "A")
		scanner := b.NewOwner(Waiting)
		scan := b.start(scanner, span("", ""))
		require.ErrorIs(t, scan.result(), errWaiting)
		upgrade := b.queued(b.holder(Waiting, "b"), "B")

		b.ReleaseAllLocks(writer)
		require.NoError(t, scan.result())
		require.ErrorIs(t, upgrade.result(), errWaiting)
		b.ReleaseAllLocks(scanner)
		require.NoError(t, upgrade.result())
	})
}

func TestAScanDoesNotOvertakeAWriteThatIsWaiting(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first := b.NewOwner(Waiting)
		writer := b.NewOwner(PlainWrite)
		require.NoError(t, b.start(first, span("a", "z")).result())
		write := b.queued(writer, "M")
		second := b.start(b.NewOwner(Waiting), span("a", "z"))
		require.ErrorIs(t, second.result(), errWaiting)

		b.ReleaseAllLocks(first)
		require.NoError(t, write.result())
		b.ReleaseAllLocks(writer)
		require.NoError(t, second.result())
	})
}

func TestAWritePassesAScanThatWaitsForItThroughAnother(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		holder := b.NewOwner(Waiting)
		require.NoError(t, b.start(holder, span("a", "z")).result())
		b.queued(b.NewOwner(PlainWrite), "M")
		scan := b.start(b.NewOwner(Waiting), span("a", "z"))
		require.ErrorIs(t, scan.result(), errWaiting)

		require.NoError(t, b.try(holder, "B"))
		require.ErrorIs(t, scan.result(), errWaiting, "nobody has to be rolled back for this")
	})
}

func TestAScanThatGivesUpMakesWayForTheWritesBehindIt(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Waiting, "A")
		scanner := b.NewOwner(Waiting)
		scan, err := b.grantOrEnqueue(scanner, span("", ""))
		require.NoError(t, err)
		write := b.queued(b.NewOwner(PlainWrite), "B")
		b.giveUp(scan, errAbandoned) // as after a panic in OnWait, when nothing is released
		require.NoError(t, write.result())
	})
}

func TestARetryTakesForUpdateOnlyTheRangesThatItWroteIn(t *testing.T) {
	touched := append(claims("b X"), span("w", "y"), span("a", "c"), span("x", "z"))
	written := span("w", "z")
	written.Mode = Exclusive
	want := slices.Concat([]Claim{span("a", "c")}, claims("b"), []Claim{written}, claims("X"))
	claimed := InOrder(touched)
	MarkRangesForUpdate(claimed)
	require.Equal(t, want, claimed)
}

func TestACycleThroughRangesIsADeadlock(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first := b.NewOwner(Waiting)
		second := b.NewOwner(Waiting)
		require.NoError(t, b.start(first, span("a", "b")).result())
		require.NoError(t, b.start(second, span("b", "c")).result())
		write := b.queued(first, "B3")
		require.ErrorIs(t, b.try(second, "A3"), ErrDeadlock)
		require.NoError(t, write.result())
	})
}

func TestAnOptimisticCommitWaitsOnlyForThoseWhoAreCommitting(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Waiting, "a")
		require.ErrorIs(t, b.try(b.NewOwner(Optimistic), "B A"), ErrLockConflict)
		b.queued(b.NewOwner(PlainWrite), "A")
		require.ErrorIs(t, b.try(b.NewOwner(Optimistic), "a"), ErrLockConflict, "behind a write that waits for an open transaction")

		require.ErrorIs(t, b.start(b.NewOwner(Optimistic), span("a", "z")).result(), ErrLockConflict, "the same for a range")

		committing := b.holder(Waiting, "B")
		committing.MarkCommitting()
		commit := b.queued(b.NewOwner(Optimistic), "b C")
		b.ReleaseAllLocks(committing)
		require.NoError(t, commit.result())
	})
}

func TestAnOptimisticCommitSeesAnOpenTransactionInTheMiddleOfAQueue(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(PlainWrite, "A")
		b.queued(b.NewOwner(PlainWrite), "A")
		b.queued(b.NewOwner(Waiting), "A")
		require.ErrorIs(t, b.try(b.NewOwner(Optimistic), "A"), ErrLockConflict)
	})
}

func TestScansAndWritesInALongQueueEachWatchSomebodyElse(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		owners := []*Owner{b.holder(Waiting, "A")}
		for range 50 {
			scanner := b.NewOwner(Waiting)
			writer := b.NewOwner(PlainWrite)
			require.ErrorIs(t, b.start(scanner, span("", "")).result(), errWaiting)
			b.queued(writer, "A")
			owners = append(owners, scanner, writer)
		}
		for i, o := range owners {
			require.Nil(t, o.request, "it is the turn of number %d", i)
			require.LessOrEqual(t, len(o.watchers), 2, "requests that the release of number %d looks at", i)
			b.ReleaseAllLocks(o)
		}
	})
}

func TestWhoeverAScanWaitsForGoesBeforeTheWritesBehindThatScan(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		holder := b.holder(Waiting, "A")
		require.ErrorIs(t, b.start(b.NewOwner(Waiting), span("", "")).result(), errWaiting)
		write := b.queued(b.NewOwner(PlainWrite), "B")
		require.NoError(t, b.try(holder, "B"))
		require.ErrorIs(t, write.result(), errWaiting, "nobody has to start again for this")
	})
}

func TestACycleThatShowsOnlyWhenAnotherScanHasGoneIsADeadlock(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		onA := b.holder(Waiting, "A")
		onD := b.holder(Waiting, "D")
		first := b.NewOwner(Waiting)
		second := b.NewOwner(Waiting)
		require.ErrorIs(t, b.start(first, span("a", "c")).result(), errWaiting)
		secondScan := b.start(second, span("b", "e"))
		require.ErrorIs(t, secondScan.result(), errWaiting)
		writer := b.holder(Waiting, "M")
		b.queued(onA, "M")
		write := b.queued(writer, "B") // behind both scans, of which it watches the second

		b.ReleaseAllLocks(onD)
		require.NoError(t, secondScan.result())
		b.ReleaseAllLocks(second)
		require.ErrorIs(t, write.result(), ErrDeadlock)
	})
}

func TestNobodyGoesBeforeAnUpgrade(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		early := b.holder(Waiting, "A")
		require.ErrorIs(t, b.start(b.NewOwner(Waiting), span("a", "b")).result(), errWaiting)
		reader := b.holder(Waiting, "k")
		upgrade := b.queued(b.holder(Waiting, "k"), "K")
		b.queued(early, "K")
		b.ReleaseAllLocks(reader)
		require.NoError(t, upgrade.result())
	})
}
