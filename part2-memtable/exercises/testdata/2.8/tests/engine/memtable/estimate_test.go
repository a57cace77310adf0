package memtable

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/part2-memtable/engine/record"
)

func numbered(i int) []byte { return fmt.Appendf(nil, "%06d", i) }

func filled() *Memtable {
	m := New()
	for i := range 50_000 {
		m.Add(keys.New(numbered(i), keys.Seq(i+1), record.Put), nil)
	}
	return m
}

func TestASmallRangeIsCountedExactly(t *testing.T) {
	m := filled()
	for size := range 51 {
		require.Equal(t, size, m.Estimate(numbered(700*size), numbered(701*size)))
	}
	require.Zero(t, m.Estimate(numbered(9), numbered(3)))
	require.Zero(t, New().Estimate(numbered(0), numbered(9)))
}

func TestALargeRangeIsEstimatedWithoutWalkingIt(t *testing.T) {
	for _, r := range [][2]int{{0, 50_000}, {10_000, 30_000}, {41_000, 46_000}} {
		m := filled()
		// Cut level 0 in the middle of the range: whoever walks it stops short.
		m.seek(keys.At(numbered((r[0]+r[1])/2), 1<<40), nil).next[0].Store(nil)
		require.InEpsilon(t, r[1]-r[0], m.Estimate(numbered(r[0]), numbered(r[1])), 0.3, "%v", r)
	}
}
