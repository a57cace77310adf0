package engine

import (
	"example.com/terrace/part2-memtable/engine/corrupt"
	"example.com/terrace/part2-memtable/engine/record"
	"example.com/terrace/part2-memtable/engine/state"
	"example.com/terrace/part2-memtable/engine/wal"
)

// recover rebuilds memory from the log and gets the log ready for writing.
// It is safe to crash at any step and start again.
func (db *DB) recover() error {
	// Read everything before writing anything, so that a corrupt directory
	// stays exactly as it was found.
	found, err := db.readState()
	if err != nil {
		return err
	}
	if found.IsNew() {
		return db.create()
	}
	log, err := db.replay(logName, found.Synced[logName])
	if err != nil || db.opts.ReadOnly {
		return err
	}

	// A record appended after a torn tail would never be replayed.
	if log.Torn > 0 || log.Intact > found.Synced[logName] {
		if err := wal.Salvage(db.opts.FS, db.path(logName), log.Intact); err != nil {
			return err
		}
	}
	db.log, err = wal.Resume(db.opts.FS, db.path(logName), log.Intact)
	if err != nil {
		return err
	}
	return db.seal()
}

// create makes a new database. STATE comes first, and marks the directory as ours.
func (db *DB) create() error {
	err := state.Write(db.opts.FS, db.dir, state.State{})
	if err != nil {
		return err
	}
	db.log, err = wal.Create(db.opts.FS, db.path(logName))
	if err != nil {
		return err
	}
	return db.seal()
}

// replay applies a log's writes again, in their original order.
func (db *DB) replay(name string, synced int64) (wal.Extent, error) {
	return wal.Replay(db.opts.FS, db.path(name), synced, func(r wal.Record) error {
		w, err := record.Decode(r.Payload)
		if err != nil {
			return corrupt.At(db.path(name), r.Offset, err.Error())
		}
		db.apply(w)
		return nil
	})
}
