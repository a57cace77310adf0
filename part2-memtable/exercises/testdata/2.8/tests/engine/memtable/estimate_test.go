package memtable

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/part2-memtable/engine/record"
)

const entryCount = 50_000

func numberedKey(number int) []byte {
	return fmt.Appendf(nil, "%06d", number)
}

// newFilledMemtable returns a memtable with one entry for each number below entryCount.
func newFilledMemtable() *Memtable {
	m := New()
	for i := range entryCount {
		seq := keys.Seq(i + 1)
		m.Add(keys.New(numberedKey(i), seq, record.Put), nil)
	}
	return m
}

func TestASmallRangeIsCountedExactly(t *testing.T) {
	m := newFilledMemtable()
	for size := range 51 {
		lower := 700 * size
		upper := lower + size
		got := m.Estimate(numberedKey(lower), numberedKey(upper))
		require.Equal(t, size, got, "the count from %d to %d must be exact", lower, upper)
	}

	got := m.Estimate(numberedKey(9), numberedKey(3))
	require.Zero(t, got, "a range that ends before it starts has no entries")

	got = New().Estimate(numberedKey(0), numberedKey(9))
	require.Zero(t, got, "an empty memtable has no entries")
}

func TestALargeRangeIsEstimatedWithoutWalkingIt(t *testing.T) {
	ranges := []struct{ lower, upper int }{
		{lower: 0, upper: entryCount},
		{lower: 10_000, upper: 30_000},
		{lower: 41_000, upper: 46_000},
	}
	for _, r := range ranges {
		m := newFilledMemtable()

		// We cut level 0 in the middle of the range. A walk along it then finds only
		// half of the entries.
		middleKey := numberedKey((r.lower + r.upper) / 2)
		middle, _ := m.seek(keys.At(middleKey, entryCount))
		middle.next[0].Store(nil)

		want := r.upper - r.lower
		got := m.Estimate(numberedKey(r.lower), numberedKey(r.upper))
		require.InEpsilon(t, want, got, 0.3, "the estimate from %d to %d must be within 30%% of %d, but is %d", r.lower, r.upper, want, got)
	}
}
