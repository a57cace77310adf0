package engine

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/simdisk"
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

// A moveCounter counts the calls of Next and Seek on an iterator.
type moveCounter struct {
	iterator.Iterator
	moves int
}

func (c *moveCounter) Next() {
	c.moves++
	c.Iterator.Next()
}

func (c *moveCounter) Seek(key keys.Internal) {
	c.moves++
	c.Iterator.Seek(key)
}

func TestTheValidationOfARangeWalksOverNoKeysOutsideIt(t *testing.T) {
	db, err := Open("db", &Options{FS: simdisk.New(), ManualWork: true})
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Close()) }()
	mem := memtable.New()
	for i := range 200 {
		mem.Add(keys.New(fmt.Appendf(nil, "%03d", i), keys.Seq(i+1), record.Put), nil)
	}
	entries := &moveCounter{Iterator: mem.NewIterator()}

	require.NoError(t, db.validateRange(entries, ranges.Range{Lower: "100", Upper: "110"}, 200))

	require.Less(t, entries.moves, 25, "the moves to validate 10 keys in the middle of 200")
}
