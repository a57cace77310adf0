package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/garbage"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// estimateGarbage adds up the bytes that a write is about to hide in older
// places: in the immutable memtable, or in tables. The caller holds writeMu.
//
// A hundred deletes hardly fill a memtable, and yet they may hide gigabytes. That
// space comes back only after a flush, so a large sum makes the flush come early.
func (db *DB) estimateGarbage(w record.Write) {
	if w.Kind == record.Put && !db.tree.putNeedsLookup(w.Key) {
		return
	}
	v, err := db.tree.acquireView()
	if err != nil {
		return // The DB is closing, so no flush will come.
	}
	defer db.releaseView(v)
	db.tree.addMemtableGarbage(db.bytesHiddenBy(w.Key, v))
}

// bytesHiddenBy estimates how many bytes a new version of key would hide outside the memtable.
func (db *DB) bytesHiddenBy(key []byte, v view) int64 {
	_, inMemtable := v.mem.Get(key, v.readSeq)
	if inMemtable {
		return 0 // The earlier write to this key has counted them.
	}
	if v.imm != nil {
		if entry, found := v.imm.Get(key, v.readSeq); found {
			return int64(len(entry.Value))
		}
	}
	return garbage.HiddenBy(key, v.version, db.tables.cache).Bytes
}
