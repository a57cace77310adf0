package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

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
	// This does nothing unless an old release of Terrace has written the tables.
	if err := db.upgradeTables(found.manifest.Latest); err != nil {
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

// freeSpace deletes the files that are not needed, so that recovery has room to write.
// A compaction that failed may have filled the disk.
//
// The manifest that we have read may be only in the operating system's cache, if the
// last process was killed just before a sync. A power cut could then bring back an
// older manifest, and we must not have deleted any file which that one needs.
func (db *DB) freeSpace(manifest version.History) error {
	// The rename that gave the manifest its name may be unsynced, so we sync it.
	if err := db.dir.sync(); err != nil {
		return err
	}
	// The manifest's last edit may be unsynced, so we also keep the files from before it.
	db.dir.removeLeftovers(manifest.Latest, manifest.Previous)
	return nil
}

// flushLogs applies the logs' writes again, in their original order, and writes
// them to tables. It returns v with those tables added.
//
// No manifest names the new tables yet. After a crash in here, the next Open
// deletes them and replays the same logs again.
func (db *DB) flushLogs(logs []liveLog, v *version.Version) (*version.Version, error) {
	for _, l := range logs {
		_, err := db.dir.replay(l, func(w record.Write) error {
			db.tree.apply(w)
			if !db.tree.memtableIsFull() {
				return nil
			}
			var flushErr error
			v, flushErr = db.flushRecoveredWrites(v)
			return flushErr
		})
		if err != nil {
			return nil, err
		}
	}
	return db.flushRecoveredWrites(v)
}

// flushRecoveredWrites moves the memtable's entries to a table in L0. It returns
// v with that table added.
func (db *DB) flushRecoveredWrites(v *version.Version) (*version.Version, error) {
	mem := db.tree.takeMemtable()
	tables, err := db.tables.writeMemtable(mem, v)
	if err != nil {
		return nil, err
	}
	var edit version.Edit
	edit.Added[0] = tables
	return v.Apply(edit), nil
}

// startLogAndManifest creates an empty log, and a manifest that names that log
// and the tables of v. From then on the old logs are no longer needed.
func (db *DB) startLogAndManifest(v *version.Version) error {
	if err := db.createLog(); err != nil {
		return err
	}
	v = v.Apply(version.Edit{LastSeq: db.tree.readSeq(), Log: db.logNumber})
	manifest, err := version.CreateManifest(db.dir.fs, db.dir.pathOf(filename.Manifest), v)
	if err != nil {
		return err
	}
	db.background.manifest = manifest
	db.tree.install(v)
	return nil
}

// recoverInMemory is recovery under ReadOnly, where no table can be written. All
// the logs' writes stay in the memtable, however large it gets.
func (db *DB) recoverInMemory(found contents) error {
	db.tree.install(found.manifest.Latest)
	for _, l := range found.logs {
		_, err := db.dir.replay(l, func(w record.Write) error {
			db.tree.apply(w)
			return nil
		})
		if err != nil {
			return err
		}
		db.logNumber = filename.Number(l.name)
	}
	return nil
}
