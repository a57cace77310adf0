package garbage

import (
	"bytes"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// Counter adds up the Garbage of one table. It must be given every entry, in order.
type Counter struct {
	Tables *table.Cache
	Older  *version.Version // the tables that are older than this one

	// Snapshots lists the sequence numbers of all snapshots, in ascending order.
	Snapshots []keys.Seq

	total    int64
	keptFor  map[table.SnapshotRange]int64
	previous keys.Internal // the last entry added; if it has the same key, it is the newer version
}

// Add counts the garbage that one entry causes.
func (c *Counter) Add(key keys.Internal, value []byte) {
	size := table.EntrySize(key.User, value)
	isShadowed := bytes.Equal(key.User, c.previous.User)
	switch {
	case isShadowed:
		// The entry was kept for the snapshots between it and the newer version.
		c.total += size
		c.addKept(size, key.Seq(), c.previous.Seq())
	case key.IsTombstone():
		hidden := HiddenBy(key.User, c.Older, c.Tables)
		c.total += size + hidden.Bytes
		if !hidden.MayExist {
			// The tombstone hides nothing in older tables. So it was kept only for the
			// snapshots that are older than it.
			const beforeAllWrites = 0
			c.addKept(size, beforeAllWrites, key.Seq())
		}
	case PutNeedsLookup(key.User, c.Older):
		c.total += HiddenBy(key.User, c.Older, c.Tables).Bytes
	}

	c.previous.User = append(c.previous.User[:0], key.User...)
	c.previous.Trailer = key.Trailer
}

// addKept notes that size bytes are kept for the snapshots with from <= seq < to.
func (c *Counter) addKept(size int64, from, to keys.Seq) {
	start, _ := slices.BinarySearch(c.Snapshots, from)
	end, _ := slices.BinarySearch(c.Snapshots, to)
	neededBy := c.Snapshots[start:end]
	if len(neededBy) == 0 {
		return // No snapshot needs these bytes, so the next compaction can free them.
	}
	if c.keptFor == nil {
		c.keptFor = map[table.SnapshotRange]int64{}
	}
	snapshots := table.SnapshotRange{First: neededBy[0], Last: neededBy[len(neededBy)-1]}
	c.keptFor[snapshots] += size
}

// RecordIn stores the result in the table's description.
func (c *Counter) RecordIn(meta *table.Meta) {
	meta.Garbage = c.total
	meta.KeptFor = c.keptFor
}
