package ranges_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

func TestARangeHasItsLowerBoundButNotItsUpper(t *testing.T) {
	r := ranges.Range{Lower: "b", Upper: "d"}
	require.False(t, r.Contains("a"), "a key before the lower bound is outside")
	require.True(t, r.Contains("b"), "the lower bound is inside")
	require.True(t, r.Contains("czz"), "a key just before the upper bound is inside")
	require.False(t, r.Contains("d"), "the upper bound is outside")
}

func TestANilUpperBoundIsNoEndAndAnEmptyOneIsNoKeys(t *testing.T) {
	endless, ok := ranges.New([]byte("b"), nil)
	require.True(t, ok, "a range with no end has keys")
	require.False(t, endless.Contains("a"), "a range with no end still has a start")
	require.True(t, endless.Contains("b"), "the lower bound is inside")
	require.True(t, endless.Contains("\xff\xff"), "no key is too high for a range with no end")

	for _, upper := range []string{"", "a", "b"} {
		_, ok := ranges.New([]byte("b"), []byte(upper))
		require.False(t, ok, `no key lies from "b" up to %q`, upper)
	}
}

func TestAPointHoldsOnlyItsKey(t *testing.T) {
	point := ranges.Point("a")
	require.True(t, point.Contains("a"), "a point must hold its key")
	require.False(t, point.Contains("a\x00"), "a point must not hold even the very next key")
}

func TestRangesThatOnlyTouchDoNotOverlap(t *testing.T) {
	r := ranges.Range{Lower: "b", Upper: "d"}
	require.False(t, r.Overlaps(ranges.Range{Lower: "a", Upper: "b"}), `only one of the two has "b"`)
	require.False(t, r.Overlaps(ranges.Range{Lower: "d", Upper: "e"}), `only one of the two has "d"`)
	require.True(t, r.Overlaps(ranges.Range{Lower: "c", Upper: "e"}), `both have "c"`)
}
