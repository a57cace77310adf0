package iterator_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

func TestMergeGivesAllEntriesByKeyAndNewestFirst(t *testing.T) {
	it := merge(
		over(put("b", 9), put("d", 8)),
		over(),
		over(put("a", 5), put("b", 6), put("e", 4)),
		over(put("b", 1), put("c", 2)),
	)
	want := []keys.Entry{put("a", 5), put("b", 9), put("b", 6), put("b", 1), put("c", 2), put("d", 8), put("e", 4)}

	require.Equal(t, want, readAll(t, it), "a merge must give every entry once, in order")
	require.NoError(t, it.Err(), "the end of a merge is not an error")
	require.Equal(t, want, readAll(t, it), "First must start the merge again")
}

func TestAMergeOfNoChildrenIsEmpty(t *testing.T) {
	require.Empty(t, readAll(t, merge()), "there is nowhere for an entry to come from")
}

func TestAnyChildsErrorStopsAMerge(t *testing.T) {
	it := merge(
		failingAfter(put("b", 9)),
		over(put("a", 1), put("c", 1)),
	)
	want := []keys.Entry{put("a", 1), put("b", 9)}
	require.Equal(t, want, readAll(t, it), `the merge must stop, since the failed child may have had a newer "c"`)
	require.ErrorIs(t, it.Err(), errBroken, "the merge must report its child's error")
}

func TestAChildThatFailsAtOnceLeavesAMergeEmpty(t *testing.T) {
	it := merge(over(put("a", 1)), failingAfter())
	require.Empty(t, readAll(t, it), "no entry can be trusted without the failed child")
	require.ErrorIs(t, it.Err(), errBroken, "the merge must report its child's error")
}
