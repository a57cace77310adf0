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
