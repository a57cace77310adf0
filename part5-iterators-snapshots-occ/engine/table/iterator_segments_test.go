package table

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestALargeEntrysOwnSeekComparesWholeInternalKeys(t *testing.T) {
	key := keys.New([]byte("b"), 5, record.Put)
	seeks := []struct {
		target keys.Internal
		want   bool
	}{
		{keys.At([]byte("a"), 1), true},
		{keys.At([]byte("b"), 5), true},
		{key, true},
		{keys.At([]byte("b"), 4), false},
		{keys.At([]byte("c"), 9), false},
	}
	for _, seek := range seeks {
		it := &largeEntryIterator{key: key}
		it.Seek(seek.target)
		require.Equal(t, seek.want, it.Valid(), "whether a Seek to %s@%d finds b@5", seek.target.User, seek.target.Seq())
	}
}

func TestABlockIsFoundByABinarySearch(t *testing.T) {
	const blocks = 64
	reader := &Reader{}
	for i := range blocks {
		limit := keys.New(fmt.Appendf(nil, "%02d", i), 1, record.Put)
		reader.index = append(reader.index, indexEntry{limit: limit})
	}
	// This decoy is out of order. A binary search for the last block never comes near it.
	reader.index[1].limit.User = []byte("zzz")
	segments := &blockSegments{reader: reader}

	found := segments.Find(reader.index[blocks-1].limit)

	require.Equal(t, blocks-1, found, "Find must not look at each block in turn")
}

func TestFindNamesExactlyTheFirstBlockThatMayHaveItsTarget(t *testing.T) {
	// Block i ends with k@(128-2i), so the versions of one key fill all the blocks.
	const blocks = 64
	reader := &Reader{}
	for i := range keys.Seq(blocks) {
		reader.index = append(reader.index, indexEntry{limit: keys.New([]byte("k"), 2*(blocks-i), record.Put)})
	}
	segments := &blockSegments{reader: reader}
	for seq := range 2*blocks + 1 {
		found := segments.Find(keys.At([]byte("k"), keys.Seq(seq)))
		require.Equal(t, blocks-seq/2, found, "the block for k@%d, where the blocks end with k@128, k@126 and so on", seq)
	}

	reader.index[blocks-2].limit.User = []byte("a") // A binary search for the first block never comes near this decoy.
	require.Zero(t, segments.Find(keys.At([]byte("k"), keys.Latest)), "Find must not look at each block, from the last one back")
}

func TestFindNamesExactlyTheFirstTableThatMayHaveItsTarget(t *testing.T) {
	// Table i has the keys from 4i+1 to 4i+3, so there is a gap before each.
	const tables = 64
	keyOf := func(number int) []byte { return fmt.Appendf(nil, "%03d", number) }
	var run tableSegments
	require.Zero(t, run.Find(keys.At(keyOf(0), 1)), "Find in a run of no tables")
	for i := range tables {
		run.tables = append(run.tables, &Meta{Smallest: keyOf(4*i + 1), Largest: keyOf(4*i + 3)})
	}
	for number := range 4*tables + 1 {
		for _, seq := range []keys.Seq{0, keys.Latest} {
			found := run.Find(keys.At(keyOf(number), seq))
			require.Equal(t, number/4, found, "the table for %03d@%d, among 001-003, 005-007 and so on", number, seq)
		}
	}

	run.tables[tables-2].Largest = keyOf(0) // A binary search for the first table never comes near this decoy.
	require.Zero(t, run.Find(keys.At(keyOf(1), 1)), "Find must not look at each table, from the last one back")
}

func TestALargeEntrysKindCountsInASeek(t *testing.T) {
	kinds := []record.Kind{record.Put, record.Delete}
	for _, kind := range kinds {
		for _, targetKind := range kinds {
			it := &largeEntryIterator{key: keys.New([]byte("b"), 5, kind)}
			target := keys.New([]byte("b"), 5, targetKind)
			it.Seek(target)
			require.Equal(t, keys.Compare(it.key, target) >= 0, it.Valid(), "whether a Seek to b@5 of kind %v finds b@5 of kind %v", targetKind, kind)
		}
	}
}
