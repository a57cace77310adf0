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
		got := estimateQuickly(t, m, lower, upper)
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
	m := newFilledMemtable()
	for _, r := range ranges {
		want := r.upper - r.lower
		got := estimateQuickly(t, m, r.lower, r.upper)
		require.InEpsilon(t, want, got, 0.3, "the estimate from %d to %d must be within 30%% of %d, but is %d", r.lower, r.upper, want, got)
	}
}

func TestEveryVersionOfTheLowerBoundCountsAndNoneOfTheUpper(t *testing.T) {
	m := New()
	for number := range 3 {
		m.Add(keys.New(numberedKey(number), 1, record.Put), nil)
		m.Add(keys.New(numberedKey(number), 2, record.Delete), nil)
		m.Add(keys.New(numberedKey(number), 1<<56-1, record.Put), nil)
	}
	require.Equal(t, 3, estimateQuickly(t, m, 1, 2), "the count from 1 to 2, when each key has three versions")
}

// estimateQuickly calls Estimate, which must not load too many links.
func estimateQuickly(t *testing.T, m *Memtable, lower, upper int) int {
	t.Helper()
	const mostLoads = 2000
	var estimate int
	loads := LinksLoadedBy(func() {
		estimate = m.Estimate(numberedKey(lower), numberedKey(upper))
	})
	require.LessOrEqual(t, loads, mostLoads, "the links that the estimate from %d to %d loads", lower, upper)
	return estimate
}
