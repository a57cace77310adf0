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
	found, err := state.Read(db.opts.FS, db.dir, part)
	if err != nil {
		return err
	}
	var log wal.Extent
	if found.Part != 0 {
		if log, err = db.replay(logName, found.Synced[logName]); err != nil {
			return err
		}
	}

	// What the last Close noted is about to go out of date.
	if err := state.Write(db.opts.FS, db.dir, state.State{Part: found.Part}); err != nil {
		return err
	}
	if db.log, err = db.openLog(found, log); err != nil {
		return err
	}
	if found.Part == part {
		return nil
	}
	return state.Write(db.opts.FS, db.dir, state.State{Part: part})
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

// openLog returns a writer at the end of a log that is whole and durable.
func (db *DB) openLog(found state.State, log wal.Extent) (*wal.Writer, error) {
	fsys, path := db.opts.FS, db.path(logName)
	if found.Part == 0 {
		return wal.Create(fsys, path)
	}
	// A record appended after a torn tail would never be replayed.
	if log.Torn > 0 || log.Intact > found.Synced[logName] {
		if err := wal.Salvage(fsys, path, log.Intact); err != nil {
			return nil, err
		}
	}
	return wal.Resume(fsys, path, log.Intact)
}
