package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// bytesHiddenBy says about how many bytes a new version of key would hide in the
// given tables. That is often zero though there is an older version, since most
// keys are not sampled. Only if mayExist is false is there certainly none.
func (db *DB) bytesHiddenBy(key []byte, below *version.Version) (hidden int64, mayExist bool) {
	var unsure []*table.Reader // their filters have the key, and we have not looked
	for _, meta := range below.Covering(key) {
		reader, err := db.tables.Reader(meta)
		if err != nil {
			return 0, true // a table that cannot be read rules nothing out
		}
		size, mayHold := reader.EstimateSize(key)
		switch {
		case size > 0 && anyHolds(unsure, key):
			return 0, true // a newer version hides that one already, and has counted it
		case size > 0:
			return size, true
		case mayHold:
			unsure = append(unsure, reader)
		}
	}
	return 0, len(unsure) > 0
}

func anyHolds(readers []*table.Reader, key []byte) bool {
	for _, reader := range readers {
		result, err := reader.Get(key, keys.Latest)
		if err == nil && result.Found {
			return true
		}
	}
	return false
}

// canAddGarbage is false for most puts: their key is not sampled, and no large
// entry lies below. To ask the filters about them too slows a fill by a fifth.
func canAddGarbage(key []byte, isDelete bool, below *version.Version) bool {
	return isDelete || below.HasLargeEntries || table.IsSampled(key)
}

// A garbageCounter adds up the Garbage of one table, from its entries in order.
type garbageCounter struct {
	db    *DB
	below *version.Version // the tables that are older than this one
	bytes int64
}

func (c *garbageCounter) add(key keys.Internal, value []byte) {
	if !canAddGarbage(key.User, key.IsTombstone(), c.below) {
		return
	}
	hidden, _ := c.db.bytesHiddenBy(key.User, c.below)
	c.bytes += hidden
	if key.IsTombstone() {
		c.bytes += table.EntrySize(key.User, value)
	}
}

func (c *garbageCounter) recordIn(meta *table.Meta) {
	meta.Garbage = c.bytes
}

// countHiddenBy counts what a write is about to hide outside the memtable. The
// caller holds writeMu.
//
// A hundred deletes hardly fill a memtable, and yet gigabytes may be waiting for
// their flush. This count is what brings that flush forward.
func (db *DB) countHiddenBy(w record.Write) {
	db.mu.Lock()
	below := db.versions.Current()
	hugeImmutable := db.imm != nil && db.isOversized(db.imm.Memtable)
	db.mu.Unlock()
	if hugeImmutable || canAddGarbage(w.Key, w.Kind == record.Delete, below) {
		db.addAndWake(&db.waste.hiddenByMemtable, db.bytesHiddenByWrite(w.Key))
	}
}

func (db *DB) bytesHiddenByWrite(key []byte) int64 {
	v, err := db.acquireView()
	if err != nil {
		return 0 // the DB is closing
	}
	defer db.releaseView(v)
	_, countedAlready := v.mem.Get(key, v.moment)
	if countedAlready {
		return 0
	}
	if v.imm != nil {
		entry, found := v.imm.Get(key, v.moment)
		if found {
			return int64(len(entry.Value)) // it is on its way into a table
		}
	}
	hidden, _ := db.bytesHiddenBy(key, v.version)
	return hidden
}
