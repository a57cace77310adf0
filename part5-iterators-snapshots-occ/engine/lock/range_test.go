package lock

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

func span(lower, upper string) Claim { return Claim{Range: &ranges.Range{Lower: lower, Upper: upper}} }

func TestARangeConflictsWithWritesInsideItAndNothingElse(t *testing.T) {
	for word, want := range map[string]error{"A": nil, "B": ErrLockConflict, "BB": ErrLockConflict, "c": nil, "D": nil} {
		run(t, func(t *testing.T, b bench) {
			scanner := b.NewOwner(Impatient)
			require.NoError(t, b.start(scanner, span("b", "d")).result())
			require.NoError(t, b.start(b.NewOwner(Impatient), span("b", "d")).result(), "scans share")
			require.ErrorIs(t, b.try(b.NewOwner(Impatient), word), want, "%s after the scan", word)
		})
		run(t, func(t *testing.T, b bench) {
			b.holder(Impatient, word)
			require.ErrorIs(t, b.start(b.NewOwner(Impatient), span("b", "d")).result(), want, "%s before the scan", word)
		})
	}
}

func TestAWaitingScanKeepsItsPlaceButDoesNotTrapTheWriterItWaitsFor(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		writer, scanner := b.holder(Patient, "A"), b.NewOwner(Patient)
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
		first, scanner := b.holder(Impatient, "a"), b.NewOwner(Impatient)
		b.holder(Impatient, "b")
		require.NoError(t, b.start(scanner, span("c", "e")).result())
		b.queued(b.NewOwner(PlainWrite), "A B C")
		b.ReleaseAllLocks(first) // the batch now keeps a place for c as well
		require.NoError(t, b.start(scanner, span("c", "d")).result())
	})
}

func TestACycleThroughRangesIsADeadlock(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		first, second := b.NewOwner(Patient), b.NewOwner(Patient)
		require.NoError(t, b.start(first, span("a", "b")).result())
		require.NoError(t, b.start(second, span("b", "c")).result())
		write := b.queued(first, "B3")
		require.ErrorIs(t, b.try(second, "A3"), ErrDeadlock)
		require.NoError(t, write.result())
	})
}

func TestAnOptimisticCommitWaitsOnlyForThoseWhoAreCommitting(t *testing.T) {
	run(t, func(t *testing.T, b bench) {
		b.holder(Patient, "a")
		require.ErrorIs(t, b.try(b.NewOwner(Optimistic), "B A"), ErrLockConflict)
		b.queued(b.NewOwner(PlainWrite), "A")
		require.ErrorIs(t, b.try(b.NewOwner(Optimistic), "a"), ErrLockConflict, "behind a write that waits for an open transaction")

		require.ErrorIs(t, b.start(b.NewOwner(Optimistic), span("a", "z")).result(), ErrLockConflict, "the same for a range")

		committing := b.holder(Patient, "B")
		b.MarkCommitting(committing)
		commit := b.queued(b.NewOwner(Optimistic), "b C")
		b.ReleaseAllLocks(committing)
		require.NoError(t, commit.result())
	})
}
