package keys_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestKeysSortByUserKeyThenNewestFirst(t *testing.T) {
	sorted := []keys.Internal{
		keys.New([]byte("a"), 300, record.Put),
		keys.At([]byte("a"), 7), // A search key comes just before the version that it should find.
		keys.New([]byte("a"), 7, record.Delete),
		keys.At([]byte("a"), 2),
		keys.New([]byte("a"), 2, record.Put),
		keys.New([]byte("a\x00"), 999, record.Put),
		keys.New([]byte("b"), 1, record.Put),
	}
	for i, first := range sorted {
		for j, second := range sorted {
			want := cmp.Compare(i, j)
			got := keys.Compare(first, second)
			require.Equal(t, want, got, "%q@%d and %q@%d must compare as their places in the list do, which are %d and %d",
				first.User, first.Seq(), second.User, second.Seq(), i, j)
		}
	}
}

func TestTheTrailerHoldsSequenceAndKind(t *testing.T) {
	tombstone := keys.New([]byte("a"), 0x1234, record.Delete)
	require.EqualValues(t, 0x1234_02, tombstone.Trailer, "the kind must be the lowest byte, below the sequence number")
	require.EqualValues(t, 0x1234, tombstone.Seq(), "Seq must leave out the kind")
	require.True(t, tombstone.IsTombstone(), "a delete is a tombstone")

	// This sequence number is the same number as the kind Delete.
	put := keys.New([]byte("a"), 2, record.Put)
	require.False(t, put.IsTombstone(), "a put is not a tombstone, whatever its sequence number")
}
