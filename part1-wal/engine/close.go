package engine

import "errors"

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
	return db.saveState()
}

// saveState syncs the log and records its size in STATE. If the next Open finds
// damage within that size, it knows that this is corruption and not a torn tail.
func (db *DB) saveState() error {
	if err := db.log.Sync(); err != nil {
		return err
	}
	syncedSizes := map[string]int64{db.logName(): db.log.Size()}
	return db.dir.writeState(syncedSizes)
}

// closeFiles closes the files that are open, and then unlocks the directory.
// After a failed Open, some files have never been opened.
func (db *DB) closeFiles() error {
	var errs []error
	if db.log != nil {
		errs = append(errs, db.log.Close())
	}
	errs = append(errs, db.dir.unlock())
	return errors.Join(errs...)
}
