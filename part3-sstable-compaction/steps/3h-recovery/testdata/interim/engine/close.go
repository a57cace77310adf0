package engine

import "example.com/terrace/part3-sstable-compaction/engine/filename"

// saveState syncs the log, and records in STATE the sizes of the log and the
// manifest. If the next Open finds damage within such a size, it knows that this
// is corruption and not a torn tail.
func (db *DB) saveState() error {
	if err := db.log.Sync(); err != nil {
		return err
	}
	syncedSizes := map[string]int64{db.logName(): db.log.Size()}
	syncedSizes[filename.Manifest] = db.background.manifest.SyncedSize()
	return db.dir.writeState(syncedSizes)
}
