package engine

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// olderVersion says about how many bytes a new version of key would hide in the
// given tables. If mayExist is false, they certainly have no version of it.
func (db *DB) olderVersion(key []byte, below *version.Version) (size int64, mayExist bool) {
	for _, meta := range below.Covering(key) {
		reader, err := db.tables.Reader(meta)
		if err != nil {
			return 0, true // a table that cannot be read rules nothing out
		}
		size, mayHold := reader.EstimateSize(key)
		if size > 0 {
			return size, true
		}
		mayExist = mayExist || mayHold
	}
	return 0, mayExist
}

// isWorthALook is false for most puts, for which olderVersion would only find
// that their size is zero. To ask for every key slows a random fill by a fifth.
func isWorthALook(key []byte, isDelete bool, below *version.Version) bool {
	return isDelete || below.HasLargeEntries || table.IsSampled(key)
}

// A garbageCounter adds up the Garbage of one table, from its entries in order.
type garbageCounter struct {
	db    *DB
	below *version.Version // the tables that are older than this one
	bytes int64

	previous    keys.Internal
	pinned      int64
	pinnedUntil keys.Seq
}

func (c *garbageCounter) add(key keys.Internal, value []byte) {
	size := int64(len(key.User) + len(value))
	if bytes.Equal(key.User, c.previous.User) {
		// A newer version hides it, so it is here only for a snapshot.
		c.addPinned(size, c.previous.Seq())
	} else {
		c.addNewest(key, size)
	}
	c.previous.User = append(c.previous.User[:0], key.User...)
	c.previous.Trailer = key.Trailer
}

func (c *garbageCounter) addNewest(key keys.Internal, size int64) {
	if !isWorthALook(key.User, key.IsTombstone(), c.below) {
		return
	}
	hidden, mayExist := c.db.olderVersion(key.User, c.below)
	c.bytes += hidden
	switch {
	case key.IsTombstone() && mayExist:
		c.bytes += size
	case key.IsTombstone():
		c.addPinned(size, key.Seq()) // it hides nothing below, so it is here for a snapshot
	}
}

func (c *garbageCounter) addPinned(size int64, until keys.Seq) {
	c.bytes += size
	c.pinned += size
	c.pinnedUntil = max(c.pinnedUntil, until)
}

func (c *garbageCounter) recordIn(meta *table.Meta) {
	meta.Garbage = c.bytes
	meta.Pinned = c.pinned
	meta.PinnedUntil = c.pinnedUntil
}

// hiddenByWrite says about how many bytes a write to the memtable hides elsewhere.
func (db *DB) hiddenByWrite(key []byte) int64 {
	v, err := db.acquireView()
	if err != nil {
		return 0 // the DB is closing
	}
	defer db.releaseView(v)
	if v.imm != nil {
		entry, found := v.imm.Get(key, v.moment)
		if found {
			return int64(len(entry.Value)) // it is on its way into a table
		}
	}
	hidden, _ := db.olderVersion(key, v.version)
	return hidden
}
