package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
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
}

func (c *garbageCounter) add(key keys.Internal, value []byte) {
	if !isWorthALook(key.User, key.IsTombstone(), c.below) {
		return
	}
	hidden, _ := c.db.olderVersion(key.User, c.below)
	c.bytes += hidden
	if key.IsTombstone() {
		c.bytes += int64(len(key.User) + len(value))
	}
}

func (c *garbageCounter) recordIn(meta *table.Meta) {
	meta.Garbage = c.bytes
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
