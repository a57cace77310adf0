package ranges_test

import (
	"slices"
	"strings"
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

func TestNewKeepsItsBoundsAndANilLowerBoundIsNoStart(t *testing.T) {
	r, ok := ranges.New([]byte("b"), []byte("d"))
	require.True(t, ok, `there are keys from "b" up to "d"`)
	require.Equal(t, ranges.Range{Lower: "b", Upper: "d"}, r)

	all, ok := ranges.New(nil, nil)
	require.True(t, ok, "a range with no bounds has keys")
	require.True(t, all.Contains("\x00"), "no key is too low for a range with no start")

	_, ok = ranges.New(nil, []byte{})
	require.False(t, ok, "no key comes before an empty upper bound")
}

// smallRanges returns every range whose bounds are among a few letters, or absent.
func smallRanges() []ranges.Range {
	var all []ranges.Range
	for _, lower := range []string{"", "b", "c", "d"} {
		for _, upper := range []string{"b", "c", "d", "e", ""} {
			if upper == "" || lower < upper {
				all = append(all, ranges.Range{Lower: lower, Upper: upper})
			}
		}
	}
	return all
}

// lettersIn returns the letters from a to e that are in any of the ranges.
func lettersIn(list ...ranges.Range) string {
	letters := ""
	for _, letter := range []string{"a", "b", "c", "d", "e"} {
		contains := func(r ranges.Range) bool { return r.Contains(letter) }
		if slices.ContainsFunc(list, contains) {
			letters += letter
		}
	}
	return letters
}

func TestTwoRangesOverlapExactlyIfTheyShareAKey(t *testing.T) {
	for _, a := range smallRanges() {
		for _, b := range smallRanges() {
			want := strings.ContainsAny(lettersIn(a), lettersIn(b))
			require.Equal(t, want, a.Overlaps(b), "whether the %v overlap the %v", a, b)
		}
	}
}
