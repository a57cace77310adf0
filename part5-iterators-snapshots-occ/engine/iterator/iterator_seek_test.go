package iterator_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// Find returns the first segment whose last user key is not before the target's.
func (s segments) Find(target keys.Internal) int {
	for i, candidate := range s {
		if len(candidate.entries) == 0 {
			continue
		}
		last := candidate.entries[len(candidate.entries)-1]
		if bytes.Compare(last.Key.User, target.User) >= 0 {
			return i
		}
	}
	return len(s)
}

// seekTo seeks to user@readSeq, and returns the entries from there on.
func seekTo(t *testing.T, it iterator.Iterator, user string, readSeq keys.Seq) []keys.Entry {
	t.Helper()
	it.Seek(keys.At([]byte(user), readSeq))
	return readRest(t, it)
}

func TestSeekInAChainFindsTheFirstEntryAtOrAfterItsTarget(t *testing.T) {
	it := iterator.Chain(segments{
		segmentOf(put("a", 5), put("b", 6)),
		segmentOf(),
		segmentOf(put("d", 4), put("e", 4)),
	})

	require.Equal(t, []keys.Entry{put("e", 4)}, seekTo(t, it, "e", 9), "Seek to e@9, in the middle of a segment")
	require.Empty(t, seekTo(t, it, "f", 9), "Seek to f@9, past the last segment")
	require.NoError(t, it.Err(), "a Seek past the end is not an error")

	want := []keys.Entry{put("b", 6), put("d", 4), put("e", 4)}
	require.Equal(t, want, seekTo(t, it, "b", 6), "Seek back to b@6, after the chain has run out")
	require.Equal(t, want[1:], seekTo(t, it, "b", 5), "Seek to b@5, which is after all of the segment that Find names")

	it.First()
	require.Empty(t, seekTo(t, it, "f", 9), "Seek past the last segment, while the chain is at an entry")
}

func TestSeekInAChainOpensNoEarlierSegment(t *testing.T) {
	it := iterator.Chain(segments{
		segment{entries: []keys.Entry{put("a", 1)}, failsToOpen: true},
		segmentOf(put("b", 1)),
	})
	require.Equal(t, []keys.Entry{put("b", 1)}, seekTo(t, it, "b", 9), "Find names segment 1, so segment 0 must not be opened")
}

func TestAChainThatFailsInASeekStaysFailed(t *testing.T) {
	faulty := map[string]segment{
		"cannot be opened":  {entries: []keys.Entry{put("b", 5)}, failsToOpen: true},
		"fails in its Seek": {entries: []keys.Entry{put("b", 5)}, failsAtEnd: true},
	}
	for fault, middle := range faulty {
		it := iterator.Chain(segments{segmentOf(put("a", 1)), middle, segmentOf(put("c", 1))})

		require.Empty(t, seekTo(t, it, "b", 4), "a Seek must not pass over a segment that %s", fault)
		require.ErrorIs(t, it.Err(), errBroken, "Err, after a Seek into a segment that %s", fault)

		require.Empty(t, seekTo(t, it, "a", 9), "a second Seek must not revive a chain with a segment that %s", fault)
		require.ErrorIs(t, it.Err(), errBroken, "Err, after that second Seek")
	}
}

func TestSeekGoesForwardAndBack(t *testing.T) {
	chain := iterator.Chain(segments{
		segmentOf(put("a", 5), put("b", 6)),
		segmentOf(put("e", 4)),
	})
	it := merge(over(put("b", 9), put("d", 8)), chain)

	seeks := []struct {
		user    string
		readSeq keys.Seq
		want    []keys.Entry
	}{
		{"c", 9, []keys.Entry{put("d", 8), put("e", 4)}},
		{"b", 7, []keys.Entry{put("b", 6), put("d", 8), put("e", 4)}},
		{"b", 5, []keys.Entry{put("d", 8), put("e", 4)}}, // The chain has to go on to its next segment.
		{"f", 9, nil},
		{"a", 9, []keys.Entry{put("a", 5), put("b", 9), put("b", 6), put("d", 8), put("e", 4)}},
	}
	for _, seek := range seeks {
		it.Seek(keys.At([]byte(seek.user), seek.readSeq))
		require.Equal(t, seek.want, readRest(t, it), "the entries at or after %s@%d", seek.user, seek.readSeq)
	}
}

func TestAChildThatFailsInASeekStopsAMergeForGood(t *testing.T) {
	it := merge(over(put("a", 1), put("c", 1)), failingAfter(put("b", 9)))

	require.Empty(t, seekTo(t, it, "c", 9), `the failed child may have had a newer "c"`)
	require.ErrorIs(t, it.Err(), errBroken, "the merge must report its child's error")

	it.Seek(keys.At([]byte("a"), 9))
	require.False(t, it.Valid(), "a second Seek must not revive a merge that has failed")
	require.ErrorIs(t, it.Err(), errBroken, "Err, after that second Seek")
}

func TestAChildThatHasMerelyRunOutDoesNotHideAnothersError(t *testing.T) {
	it := merge(failingAfter(), over(), over(put("a", 1)))

	require.Empty(t, seekTo(t, it, "a", 9), "the first child has failed")
	require.ErrorIs(t, it.Err(), errBroken, "the second child's nil must not replace the first child's error")
}

func TestSeekInTheMiddleOfAMergeForgetsTheOldPosition(t *testing.T) {
	it := merge(over(put("a", 1), put("d", 1)), over(put("b", 1), put("c", 1)))
	it.First()

	require.Equal(t, []keys.Entry{put("c", 1), put("d", 1)}, seekTo(t, it, "c", 9), "Seek to c@9, while at a@1")
}

func (it *tableLike) Seek(target keys.Internal) {
	it.leaveEntry()
	it.Iterator.Seek(target)
}

// watchedSegments counts the calls of Find.
type watchedSegments struct {
	segments
	finds int
}

func (s *watchedSegments) Find(target keys.Internal) int {
	s.finds++
	return s.segments.Find(target)
}

func TestEachSeekInAChainCallsFindOnceAndMovesOneSegmentOnce(t *testing.T) {
	entries := []keys.Entry{put("b", 1), put("c", 1), put("d", 1), put("e", 1)}
	child := likeATable(entries...)
	watched := &watchedSegments{segments: segments{segmentOf(put("a", 1)), {entries: entries, child: child}, segmentOf(put("f", 1))}}
	it := iterator.Chain(watched)

	for i, user := range []string{"d", "e", "e", "b"} {
		it.Seek(keys.At([]byte(user), 9))
		require.True(t, it.Valid(), "Seek to %s@9", user)
		require.Equal(t, user, string(it.Key().User), "Seek to %s@9", user)
		require.Equal(t, i+1, watched.finds, "the calls of Find after %d seeks", i+1)
		require.Equal(t, i+1, watched.openCounts()[1], "the calls of Open after %d seeks into one segment; each must open it afresh", i+1)
		require.LessOrEqual(t, child.moves, i+1, "the segment's moves after %d seeks; the chain must not walk to its target", i+1)
	}
	require.Zero(t, child.valuesRead, "a Seek must read no value")
	require.Zero(t, watched.openCounts()[2], "a Seek must not open a later segment than it needs")
}

func TestASeekPassesAnyNumberOfEmptySegmentsButNoBrokenOne(t *testing.T) {
	empty := segmentOf()
	it := iterator.Chain(segments{segmentOf(put("b", 6)), empty, empty, empty, segmentOf(put("d", 4))})
	require.Equal(t, []string{"d@4"}, names(seekTo(t, it, "b", 5)), "Seek to b@5, with three empty segments between b@6 and d@4")

	for _, broken := range []segment{{failsToOpen: true}, {failsAtEnd: true}} {
		it = iterator.Chain(segments{segmentOf(put("b", 6)), broken, segmentOf(put("d", 4))})
		require.Empty(t, seekTo(t, it, "b", 5), "Seek to b@5, with a broken segment between b@6 and d@4")
		require.ErrorIs(t, it.Err(), errBroken, "Err after that Seek")
		require.Empty(t, seekTo(t, it, "z", 9), "a further Seek, past the last segment")
		requireStaysFailed(t, it)
	}
}

func TestNoSeekForgetsThatAValueCouldNotBeRead(t *testing.T) {
	for _, user := range []string{"a", "b", "c", "z"} {
		b := putValue("b", 1, unreadable)
		middle := segment{entries: []keys.Entry{b}, child: likeATable(b)}
		iterators := map[string]iterator.Iterator{
			"chain": iterator.Chain(segments{segmentOf(put("a", 1)), middle, segmentOf(put("c", 1))}),
			"merge": merge(over(put("a", 1)), likeATable(b), over(put("c", 1))),
		}
		for kind, it := range iterators {
			it.Seek(keys.At([]byte("b"), 9))
			require.Nil(t, it.Value(), "the value of b, in a %s", kind)
			require.ErrorIs(t, it.Err(), errBroken, "Err of a %s, as soon as the value of b could not be read", kind)

			require.Empty(t, seekTo(t, it, user, 9), "Seek to %s@9 in a %s that has failed at b", user, kind)
			require.ErrorIs(t, it.Err(), errBroken, "Err of the %s, after that Seek to %s@9", kind, user)
			requireStaysFailed(t, it)
		}
	}
}
