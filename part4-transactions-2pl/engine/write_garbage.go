package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/garbage"
	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// estimateGarbage adds up the bytes that a write turns into garbage: its key's older
// version, if that is in the immutable memtable or in a table. The caller holds writeMu.
//
// A hundred deletes hardly fill a memtable, and yet they may hide gigabytes. That
// space comes back only after a flush, so a large sum makes the flush come early.
//
// A batch that writes one key twice is counted twice. At worst, a flush comes too early.
func (db *DB) estimateGarbage(w record.Write) {
	// An estimate for every put would be slow. So we skip those for which the tables would
	// count nothing anyway; table/estimate.go explains which those are.
	if w.Kind == record.Put && !db.tree.shouldEstimatePut(w.Key) {
		return
	}
	view, err := db.tree.acquireView()
	if err != nil {
		return // The DB is closing, so no flush will come.
	}
	defer db.releaseView(view)
	db.tree.addMemtableGarbage(db.bytesHiddenBy(w.Key, view))
}

// bytesHiddenBy estimates how many bytes a new version of key would hide outside the memtable.
func (db *DB) bytesHiddenBy(key []byte, view readView) int64 {
	_, inMemtable := view.mem.Get(key, view.readSeq)
	if inMemtable {
		return 0 // An earlier write to this key has counted the hidden bytes already.
	}
	if view.imm != nil {
		if entry, found := view.imm.Get(key, view.readSeq); found {
			return int64(len(entry.Value)) // This misses the skipped puts, but not a huge value.
		}
	}
	return garbage.HiddenBy(key, view.version, db.tables.cache).Bytes
}
