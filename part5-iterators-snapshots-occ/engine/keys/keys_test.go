package keys

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestKeysSortByUserKeyThenNewestFirst(t *testing.T) {
	a := []byte("a")
	sorted := []Internal{
		New(a, 300, record.Put),
		At(a, 7),
		New(a, 7, record.Delete),
		At(a, 2),
		New(a, 2, record.Put),
		New([]byte("a\x00"), 999, record.Put),
		New([]byte("b"), 1, record.Put),
	}
	for i, x := range sorted {
		for j, y := range sorted {
			require.Equal(t, cmp.Compare(i, j), Compare(x, y), "keys %d and %d", i, j)
		}
	}
}

func TestTheTrailerHoldsSequenceAndKind(t *testing.T) {
	k := New(nil, 0x1234, record.Delete)
	require.EqualValues(t, 0x123402, k.Trailer)
	require.EqualValues(t, 0x1234, k.Seq())
	require.True(t, k.IsTombstone())
	require.False(t, New(nil, 2, record.Put).IsTombstone())
}
