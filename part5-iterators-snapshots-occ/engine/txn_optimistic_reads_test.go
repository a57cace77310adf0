package engine

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

func TestAScanTrackerKeepsCopiesOfWhatItIsTold(t *testing.T) {
	cases := []struct {
		name   string
		extend func(*scanTracker, []byte)
		want   ranges.Range
	}{
		{"nothing more", func(*scanTracker, []byte) {}, ranges.Point("b")},
		{"extendThrough(d)", (*scanTracker).extendThrough, ranges.Range{Lower: "b", Upper: "d\x00"}},
		{"extendTo(d)", (*scanTracker).extendTo, ranges.Range{Lower: "b", Upper: "d"}},
	}
	for _, c := range cases {
		tracker := scanTracker{reads: &readSet{}}
		memory := []byte("b-d-")

		tracker.startAt(memory[:1])
		c.extend(&tracker, memory[2:3])
		require.Equal(t, "b-d-", string(memory), "the caller's memory after startAt(b) and %s", c.name)
		clear(memory)
		tracker.finish()

		require.Equal(t, []ranges.Range{c.want}, tracker.reads.scanned.All(), "the read set after startAt(b) and %s", c.name)
	}
}
