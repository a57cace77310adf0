package engine

import (
	"example.com/terrace/part1-wal/engine/corrupt"
	"example.com/terrace/part1-wal/engine/record"
	"example.com/terrace/part1-wal/engine/wal"
)

// recover rebuilds memory from the log, and gets the log ready for writing. A
// crash may interrupt it at any step. The next Open then starts it again.
func (db *DB) recover() error {
	// We read everything before we write anything, so that a corrupt directory
	// stays exactly as we found it.
	saved, err := db.dir.readState()
	if err != nil {
		return err
	}
	if saved.IsNew() {
		return db.create()
	}
	syncedSize := saved.Synced[db.logName()]
	extent, err := db.replay(syncedSize)
	if err != nil {
		return err
	}
	if db.opts.ReadOnly {
		return nil
	}
	if err := db.reopenLog(extent, syncedSize); err != nil {
		return err
	}
	return db.saveState()
}

// replay applies the log's writes again, in their original order. An intact record
// that does not hold a write is corruption.
func (db *DB) replay(syncedSize int64) (wal.Extent, error) {
	path := db.dir.pathOf(db.logName())
	return wal.Replay(db.dir.fs, path, syncedSize, func(r wal.Record) error {
		w, err := record.Decode(r.Payload)
		if err != nil {
			return corrupt.At(path, r.Offset, err.Error())
		}
		db.apply(w)
		return nil
	})
}

// reopenLog sets db.log, so that new records follow the log's intact ones. It first
// makes sure that those are durable, and that nothing else is in the file.
func (db *DB) reopenLog(extent wal.Extent, syncedSize int64) error {
	path := db.dir.pathOf(db.logName())

	// If we appended after a torn tail, the next replay would stop there, and would miss
	// the new records.
	hasTornTail := extent.Torn > 0

	// The records past syncedSize may have come from the operating system's cache, and
	// not be on the disk at all.
	mayBeUnsynced := extent.Intact > syncedSize

	// Salvage cures both.
	if hasTornTail || mayBeUnsynced {
		if err := wal.Salvage(db.dir.fs, path, extent.Intact); err != nil {
			return err
		}
	}

	writer, err := wal.Resume(db.dir.fs, path, extent.Intact)
	if err != nil {
		return err
	}
	db.log = writer
	return nil
}

// create makes a new database, with an empty log.
func (db *DB) create() error {
	if err := db.dir.markAsOurs(); err != nil {
		return err
	}
	writer, err := wal.Create(db.dir.fs, db.dir.pathOf(db.logName()))
	if err != nil {
		return err
	}
	db.log = writer
	return db.saveState()
}
