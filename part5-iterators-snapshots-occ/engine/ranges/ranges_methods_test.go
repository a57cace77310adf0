package ranges

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryMethodOfARangeAgreesWithTheKeysInIt(t *testing.T) {
	keys := []string{"", "\x00", "a", "a\x00", "a\x00\x00", "a\xff", "b", "\xff", "\xff\xff"}

	// A span is the keys with the indexes from first up to end.
	type span struct {
		Range
		first, end int
	}
	var spans []span
	for first, lower := range keys {
		require.Equal(t, Range{lower, lower + "\x00"}, Point(lower))
		spans = append(spans, span{Range{Lower: lower}, first, len(keys)})
		for end, upper := range keys {
			r, ok := New([]byte(lower), []byte(upper))
			require.Equal(t, first < end, ok, "whether there are keys from %q up to %q", lower, upper)
			if ok {
				require.Equal(t, Range{lower, upper}, r)
				spans = append(spans, span{r, first, end})
			}
		}
	}

	for _, a := range spans {
		require.Equal(t, a.end == len(keys), a.isEndless(), "whether the %v have no end", a.Range)
		for i, key := range keys {
			require.Equal(t, i < a.end, a.endsAfter(key), "whether the %v end after %q", a.Range, key)
			require.Equal(t, a.first <= i && i < a.end, a.Contains(key), "whether the %v contain %q", a.Range, key)
		}
		for _, b := range spans {
			require.Equal(t, a.first < b.end && b.first < a.end, a.Overlaps(b.Range), "whether the %v overlap the %v", a.Range, b.Range)
			require.Equal(t, a.end > b.end, a.endsLaterThan(b.Range), "whether the %v end later than the %v", a.Range, b.Range)
			require.Equal(t, b.first <= a.first && a.end <= b.end, a.isWithin(b.Range), "whether the %v are within the %v", a.Range, b.Range)
		}
	}
}
