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
