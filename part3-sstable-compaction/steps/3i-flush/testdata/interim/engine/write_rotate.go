package engine

// makeRoom rotates the memtable if it is full, and flushes it. Under ManualWork it
// does nothing. The caller holds writeMu.
func (db *DB) makeRoom() error {
	if db.opts.ManualWork || !db.tree.memtableIsFull() {
		return nil
	}
	// There is room for only one immutable memtable, and Rotate may have left one.
	if err := db.background.flush(); err != nil {
		return err
	}
	if err := db.rotate(); err != nil {
		return err
	}
	return db.background.flush()
}
