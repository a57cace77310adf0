package engine

import (
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// Close makes every write durable and unlocks the directory. If a write has
// failed earlier, Close returns that failure. A second Close does nothing.
func (db *DB) Close() error {
	var err error
	db.closeOnce.Do(func() {
		err = db.close()
	})
	return err
}

func (db *DB) close() error {
	db.status.closed.Store(true)

	// A stalled writer sleeps with writeMu held, so we wake everybody before we take it.
	db.tree.wakeAll()
	db.locks.Refuse(ErrClosed, lock.Shared, lock.Exclusive)
	db.background.waitForJobs()

	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	finishErr := db.finishWriting()
	closeErr := db.closeFiles()
	return errors.Join(finishErr, closeErr)
}

// finishWriting does the last writes to the directory, if writing is allowed.
func (db *DB) finishWriting() error {
	if db.opts.ReadOnly {
		return nil
	}
	if err := db.status.failure(); err != nil {
		return err
	}
	db.log.Trim()
	if err := db.saveState(); err != nil {
		return err
	}
	db.tables.close() // Windows cannot delete a file that is open.
	db.dir.removeLeftovers(db.tree.currentVersion())
	return nil
}

// saveState syncs the log, and records in STATE the sizes of the logs and the
// manifest. If the next Open finds damage within such a size, it knows that this
// is corruption and not a torn tail.
func (db *DB) saveState() error {
	if err := db.log.Sync(); err != nil {
		return err
	}
	syncedSizes := map[string]int64{db.logName(): db.log.Size()}
	syncedSizes[filename.Manifest] = db.background.manifest.SyncedSize()
	imm := db.tree.immutable()
	if imm != nil {
		syncedSizes[imm.logName] = imm.logSize
	}
	return db.dir.writeState(syncedSizes)
}

// closeFiles closes the files that are open, and then unlocks the directory.
// After a failed Open, some files have never been opened.
func (db *DB) closeFiles() error {
	var errs []error
	db.tables.close()
	if db.log != nil {
		errs = append(errs, db.log.Close())
	}
	if db.background.manifest != nil {
		errs = append(errs, db.background.manifest.Close())
	}
	errs = append(errs, db.dir.unlock())
	return errors.Join(errs...)
}
