package engine

// recover moves the writes in the logs into tables, and starts a new log and a
// new manifest. A crash may interrupt it at any step. The next Open then starts
// it again.
func (db *DB) recover() error {
	// We check STATE, the manifest and the logs before we write anything. If one of
	// them is corrupt, the directory stays exactly as we found it.
	found, err := db.dir.readContents()
	if err != nil {
		return err
	}
	db.dir.lastFileNumber.Store(found.lastFileNumber)

	// The tables have all writes up to this number. Replay numbers its writes from here.
	db.tree.publish(found.manifest.Latest.LastSeq)
	if db.opts.ReadOnly {
		return db.recoverInMemory(found)
	}

	if err := db.freeSpace(found.manifest); err != nil {
		return err
	}
	if err := db.dir.prepareStateForRecovery(found.saved); err != nil {
		return err
	}
	v, err := db.flushLogs(found.logs, found.manifest.Latest)
	if err != nil {
		return err
	}
	if err := db.startLogAndManifest(v); err != nil {
		return err
	}
	if err := db.dir.recordThisPart(found.saved); err != nil {
		return err
	}
	db.dir.removeLeftovers(db.tree.currentVersion())
	return nil
}
