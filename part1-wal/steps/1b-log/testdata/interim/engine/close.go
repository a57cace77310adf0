package engine

// finishWriting does the last writes to the directory, if writing is allowed.
func (db *DB) finishWriting() error {
	if db.opts.ReadOnly {
		return nil
	}
	return db.saveState()
}

// saveState syncs the log. In step 1d it will also record the log's size in STATE.
func (db *DB) saveState() error {
	return db.log.Sync()
}
