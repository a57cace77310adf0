package iterator_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/iterator"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

// A segment is a list of entries, which may have a fault.
type segment struct {
	entries     []keys.Entry
	failsToOpen bool
	failsAtEnd  bool

	child iterator.Iterator        // If this is set, Open returns it instead of the entries.
	open  func() iterator.Iterator // If this is set, Open returns what it makes.
	opens int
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
	s[i].opens++
	switch {
	case s[i].child != nil:
		return s[i].child, nil
	case s[i].open != nil:
		return s[i].open(), nil
	case s[i].failsToOpen:
		return nil, errBroken
	case s[i].failsAtEnd:
		return failingAfter(s[i].entries...), nil
	default:
		return over(s[i].entries...), nil
	}
}

// openCounts says how often each segment has been opened.
func (s segments) openCounts() []int {
	var counts []int
	for _, one := range s {
		counts = append(counts, one.opens)
	}
	return counts
}

func TestAChainOfNoSegmentsIsEmpty(t *testing.T) {
	it := iterator.Chain(segments{})
	require.Empty(t, names(readAll(t, it)), "there is nowhere for an entry to come from")
	require.NoError(t, it.Err(), "the end of a chain is not an error")
}

func TestAChainWalksItsSegmentsInTurn(t *testing.T) {
	it := iterator.Chain(segments{
		segmentOf(putValue("a", 1, "red"), put("b", 1)),
		segmentOf(putValue("c", 1, "green")),
		segmentOf(put("d", 1)),
	})
	want := []string{"a@1=red", "b@1", "c@1=green", "d@1"}
	require.Equal(t, want, names(readAll(t, it)), "a chain must give every entry of every segment")
	require.NoError(t, it.Err(), "the end of a chain is not an error")
	require.Equal(t, want, names(readAll(t, it)), "First must start the chain again from the end")

	it.First()
	it.Next()
	it.Next()
	require.Equal(t, want, names(readAll(t, it)), "First must start the chain again from the middle")
}

func TestAChainPassesOverEmptySegments(t *testing.T) {
	empty := segmentOf()
	it := iterator.Chain(segments{empty, empty, segmentOf(put("a", 1)), empty, empty, segmentOf(put("b", 1)), empty, empty})
	require.Equal(t, []string{"a@1", "b@1"}, names(readAll(t, it)), "with two empty segments before, between and after the entries")
	require.NoError(t, it.Err(), "an empty segment is not an error")
}

func TestAChainOpensEachSegmentOnceAndOnlyWhenItGetsThere(t *testing.T) {
	s := segments{segmentOf(put("a", 1), put("b", 1)), segmentOf(put("c", 1))}
	it := iterator.Chain(s)
	it.Next()
	require.False(t, it.Valid(), "only First may bring a new chain to an entry")
	require.NoError(t, it.Err(), "nothing has failed")
	require.Equal(t, []int{0, 0}, s.openCounts(), "the opens of each segment before First")

	it.First()
	it.Next()
	require.Equal(t, []int{1, 0}, s.openCounts(), "the opens of each segment, at the last entry of the first")
	readRest(t, it)
	require.Equal(t, []int{1, 1}, s.openCounts(), "the opens of each segment, at the end")
}

func TestAChainWorksWithSegmentsThatReuseTheirMemory(t *testing.T) {
	it := iterator.Chain(segments{
		{child: likeATable(putValue("a", 1, "red"), putValue("b", 1, "green"))},
		{child: likeATable(putValue("c", 1, "blue"))},
	})
	want := []string{"a@1=red", "b@1=green", "c@1=blue"}
	require.Equal(t, want, names(readAll(t, it)), "a ? is a byte that was used after its segment had moved")
}

func TestASegmentThatCannotBeOpenedStopsAChain(t *testing.T) {
	entries := []keys.Entry{put("a", 1), put("b", 1), put("c", 1)}
	for failing := range entries {
		s := segments{segmentOf(entries[0]), segmentOf(entries[1]), segmentOf(entries[2])}
		s[failing].failsToOpen = true
		it := iterator.Chain(s)
		require.Equal(t, names(entries[:failing]), names(readAll(t, it)), "the chain must stop at segment %d, and not skip it", failing)
		require.ErrorIs(t, it.Err(), errBroken, "the chain must report that segment %d could not be opened", failing)

		s[failing].failsToOpen = false
		requireStaysFailed(t, it)
	}
}

func TestASegmentThatFailsPartWayStopsAChain(t *testing.T) {
	entries := []keys.Entry{put("a", 1), put("b", 1), put("c", 1)}
	for failing := range entries {
		s := segments{segmentOf(entries[0]), segmentOf(entries[1]), segmentOf(entries[2])}
		s[failing].failsAtEnd = true
		it := iterator.Chain(s)
		require.Equal(t, names(entries[:failing+1]), names(readAll(t, it)), "a failure of segment %d is not its end", failing)
		require.ErrorIs(t, it.Err(), errBroken, "the chain must report the error of segment %d", failing)
		requireStaysFailed(t, it)
	}
}

func TestASegmentThatFailsAtOnceDoesNotPassForAnEmptyOne(t *testing.T) {
	it := iterator.Chain(segments{{failsAtEnd: true}, segmentOf(put("a", 1))})
	require.Empty(t, names(readAll(t, it)), "the first segment has failed before its first entry")
	require.ErrorIs(t, it.Err(), errBroken, "the chain must report why it has stopped")
}

func TestAChainReadsAValueOnlyWhenAskedAndReportsAFailureAtOnce(t *testing.T) {
	child := likeATable(putValue("a", 1, unreadable))
	it := iterator.Chain(segments{{child: child}, segmentOf(put("b", 1))})
	it.First()
	require.Zero(t, child.valuesRead, "a value may cost a read of the disk, and nobody has asked for one")
	require.Nil(t, it.Value(), "the value that the segment fails to read")
	require.ErrorIs(t, it.Err(), errBroken, "without an error, the nil would pass for an empty value")
	requireStaysFailed(t, it)
}

func TestFirstDoesNotLoseTheErrorOfAValueThatCouldNotBeRead(t *testing.T) {
	it := iterator.Chain(segments{segmentOf(put("a", 1)), {child: likeATable(putValue("b", 1, unreadable))}})
	it.First()
	it.Next()
	require.Nil(t, it.Value(), "the value that the second segment fails to read")

	it.First()
	require.False(t, it.Valid(), "after a failure, First must find no entry")
	require.ErrorIs(t, it.Err(), errBroken, "the chain must keep the error of the segment that it leaves")
}
