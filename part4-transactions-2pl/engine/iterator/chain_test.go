package iterator_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/iterator"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

// A segment is a list of entries, which may have one of two faults.
type segment struct {
	entries     []keys.Entry
	failsToOpen bool
	failsAtEnd  bool
}

func segmentOf(entries ...keys.Entry) segment {
	return segment{entries: entries}
}

// segments implements iterator.Segments.
type segments []segment

func (s segments) Len() int {
	return len(s)
}

func (s segments) Open(i int) (iterator.Iterator, error) {
	switch {
	case s[i].failsToOpen:
		return nil, errBroken
	case s[i].failsAtEnd:
		return failingAfter(s[i].entries...), nil
	default:
		return over(s[i].entries...), nil
	}
}

func TestAChainWalksItsSegmentsInTurn(t *testing.T) {
	it := iterator.Chain(segments{
		segmentOf(),
		segmentOf(put("a", 1), put("b", 1)),
		segmentOf(),
		segmentOf(put("c", 1)),
	})
	want := []keys.Entry{put("a", 1), put("b", 1), put("c", 1)}
	require.Equal(t, want, readAll(t, it), "a chain must give every entry, and pass over empty segments")
	require.NoError(t, it.Err(), "the end of a chain is not an error")
}

func TestASegmentThatCannotBeOpenedStopsAChain(t *testing.T) {
	it := iterator.Chain(segments{
		segmentOf(put("a", 1)),
		segment{failsToOpen: true},
		segmentOf(put("c", 1)),
	})
	require.Equal(t, []keys.Entry{put("a", 1)}, readAll(t, it), "a chain must not skip a segment")
	require.ErrorIs(t, it.Err(), errBroken, "the chain must report why it has stopped")
}

func TestASegmentThatFailsPartWayStopsAChain(t *testing.T) {
	it := iterator.Chain(segments{
		segment{entries: []keys.Entry{put("a", 1)}, failsAtEnd: true},
		segmentOf(put("c", 1)),
	})
	require.Equal(t, []keys.Entry{put("a", 1)}, readAll(t, it), "a chain must not take a failure for the end of a segment")
	require.ErrorIs(t, it.Err(), errBroken, "the chain must report why it has stopped")
}
