package engine

import (
	"fmt"
	"io"
	"slices"

	"example.com/terrace/part1-wal/engine/durable"
	"example.com/terrace/part1-wal/engine/wal"
)

// recover rebuilds memory from the log, and gets the log ready for writing. Until
// step 1d, it takes any directory without a log for a new database.
func (db *DB) recover() error {
	names, err := db.dir.fs.List(db.dir.path)
	if err != nil {
		return err
	}
	hasLog := slices.Contains(names, db.logName())
	if !hasLog && db.opts.ReadOnly {
		return ErrNoDatabase
	}
	if !hasLog {
		return db.create()
	}

	const syncedSize = 0 // We do not know how much of the log is durable.
	extent, err := db.replay(syncedSize)
	if err != nil || db.opts.ReadOnly {
		return err
	}
	return db.reopenLog(extent, syncedSize)
}

// reopenLog sets db.log, so that new records follow the log's intact ones. Until
// step 1c, it refuses a log that has anything else in it.
func (db *DB) reopenLog(extent wal.Extent, syncedSize int64) error {
	if extent.Torn > 0 {
		return fmt.Errorf("the log has %d bytes after its last intact record; step 1c deals with that", extent.Torn)
	}

	path := db.dir.pathOf(db.logName())
	writer, err := wal.Resume(db.dir.fs, path, extent.Intact)
	if err != nil {
		return err
	}
	db.log = writer
	return nil
}

// create makes a new database, with an empty log.
func (db *DB) create() error {
	// Step 1d explains STATE. This fixed one lets later steps open what you store until then.
	err := durable.Replace(db.dir.fs, db.dir.pathOf("STATE"), func(w io.Writer) error {
		_, err := io.WriteString(w, "{\"format\":2,\"part\":1}\n2c2d76cd\n")
		return err
	})
	if err != nil {
		return err
	}

	db.log, err = wal.Create(db.dir.fs, db.dir.pathOf(db.logName()))
	return err
}
