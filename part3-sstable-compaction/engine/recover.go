package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/state"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
)

// recover moves what the logs hold into tables, and starts a new log and a new
// manifest. It is safe to crash at any step and start again.
func (db *DB) recover() error {
	// Read everything before writing anything, so that a corrupt directory
	// stays exactly as it was found.
	found, err := db.readState()
	if err != nil {
		return err
	}
	manifest, logs, err := db.survey(found)
	if err != nil {
		return err
	}
	if db.opts.ReadOnly {
		return db.loadLogs(manifest.Latest, logs)
	}

	if err := db.clearLeftovers(manifest); err != nil {
		return err
	}

	// The manifest is about to be replaced, so its length no longer holds.
	delete(found.Synced, filename.Manifest)
	if err := state.Write(db.opts.FS, db.dir, found); err != nil {
		return err
	}
	if err := db.upgradeTables(manifest.Latest); err != nil {
		return err
	}
	v, err := db.flushLogs(manifest.Latest, logs)
	if err != nil {
		return err
	}
	v, err = db.startLogAndManifest(v)
	if err != nil {
		return err
	}
	if found.Part != part {
		if err := state.Write(db.opts.FS, db.dir, state.State{Part: part}); err != nil {
			return err
		}
	}
	db.versions.Install(v)
	db.removeLeftovers(v)
	return nil
}

// clearLeftovers makes room before recovery needs any. The disk may be full of
// the output of a compaction that failed.
//
// The last process may have died just before a sync. We can then read a manifest
// that a power cut would still take back, and must not delete on its word alone.
func (db *DB) clearLeftovers(manifest version.History) error {
	// If the manifest had just been rewritten, this makes its name durable.
	if err := db.opts.FS.SyncDir(db.dir); err != nil {
		return err
	}
	// If an edit had just been appended, this spares the files that it replaced.
	db.removeLeftovers(manifest.Latest, manifest.Previous)
	return nil
}

// startLogAndManifest makes v durable, with a new and empty log after it.
func (db *DB) startLogAndManifest(v *version.Version) (_ *version.Version, err error) {
	db.logNumber = db.lastFile.Add(1)
	db.log, err = wal.Create(db.opts.FS, db.path(filename.Log(db.logNumber)))
	if err != nil {
		return nil, err
	}
	v = v.Apply(version.Edit{LastSeq: db.now(), Log: db.logNumber})
	db.manifest, err = version.CreateManifest(db.opts.FS, db.path(filename.Manifest), v)
	return v, err
}

// loadLogs is recovery under ReadOnly. The logs' writes go into the memtable,
// and stay there however large it gets.
func (db *DB) loadLogs(v *version.Version, logs []liveLog) error {
	db.versions.Install(v)
	db.seq.Store(uint64(v.LastSeq))
	for _, log := range logs {
		_, err := db.replay(log, func(w record.Write) error {
			db.apply(w)
			return nil
		})
		if err != nil {
			return err
		}
		db.logNumber = filename.Number(log.name)
	}
	return nil
}

// flushLogs applies the logs' writes again, in their original order, and
// returns v with the tables that they became. No manifest names those yet, so
// after a crash in here they are leftovers, and the logs are replayed anew.
func (db *DB) flushLogs(v *version.Version, logs []liveLog) (*version.Version, error) {
	flush := func() (err error) {
		var edit version.Edit
		edit.Added[0], err = db.writeMemtable(db.mem, v)
		v = v.Apply(edit)
		db.mem = memtable.New()
		return err
	}
	db.seq.Store(uint64(v.LastSeq))
	for _, log := range logs {
		_, err := db.replay(log, func(w record.Write) error {
			db.apply(w)
			if db.memtableFull() {
				return flush()
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if err := flush(); err != nil {
		return nil, err
	}
	return v, nil
}
