package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/version"

// install is the moment at which a flush or compaction takes effect: first in
// the manifest, then for readers. Only after both do the old tables go.
func (db *DB) install(edit version.Edit) error {
	db.manifestMu.Lock()
	defer db.manifestMu.Unlock()
	if err := db.writable(); err != nil {
		return err
	}
	next := db.currentVersion().Apply(edit)
	if err := db.manifest.Record(edit, next); err != nil {
		// Fail before unlocking, so that no other edit follows this one. It may
		// have landed or not, so both the old and the new tables have to stay.
		return db.fail(err)
	}
	var obsolete []uint64
	db.change(func() { obsolete = db.versions.Install(next) })
	db.removeTables(obsolete)
	return nil
}

func (db *DB) currentVersion() *version.Version {
	db.mu.Lock()
	defer db.mu.Unlock()
	return db.versions.Current()
}
