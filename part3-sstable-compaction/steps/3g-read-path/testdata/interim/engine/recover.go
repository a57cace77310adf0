package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
)

// replay applies the log's writes again, in their original order.
func (db *DB) replay(syncedSize int64) (wal.Extent, error) {
	path := db.dir.pathOf(db.logName())
	return wal.Replay(db.dir.fs, path, syncedSize, func(r wal.Record) error {
		w, err := record.Decode(r.Payload)
		if err != nil {
			return corrupt.At(path, r.Offset, err.Error())
		}
		db.tree.apply(w)
		return nil
	})
}
