package engine

import (
	"errors"
	"fmt"
	"io/fs"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/garbage"
	"example.com/terrace/part3-sstable-compaction/engine/state"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// This file opens directories that an earlier chapter, or an earlier format of
// the files, has written. Nothing else depends on it, so a first reading can skip it.

// hasManifest is false for a new database, and for one from part 1 or part 2.
func hasManifest(saved state.State) bool {
	return saved.Part >= 3
}

// historyWithoutManifest describes a database that has no tables yet.
func (d *directory) historyWithoutManifest(saved state.State) (version.History, error) {
	if err := d.checkManifestNameIsFree(); err != nil {
		return version.History{}, err
	}
	noTables := &version.Version{}
	if !saved.IsNew() {
		noTables.Log = 1 // Parts 1 and 2 keep all their data in log number 1.
	}
	return version.History{Latest: noTables, Previous: noTables}, nil
}

// checkManifestNameIsFree keeps our first manifest from replacing a file of the
// user's. A file that can be read as a manifest is ours: an interrupted Open left it.
func (d *directory) checkManifestNameIsFree() error {
	path := d.pathOf(filename.Manifest)
	file, err := d.fs.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	file.Close()

	_, err = version.ReadManifest(d.fs, path, 0)
	if errors.Is(err, ErrCorrupt) {
		return fmt.Errorf("%s is not the database's, which needs that name; move the file elsewhere", path)
	}
	return err
}

// upgradeTables works out each table's Garbage and LargeEntries, if the manifest
// is in format 1 and does not have them. It changes v, which nobody else uses yet.
//
// The table files stay as they are. The two counts reach the disk with the new
// manifest. After a crash before then, the next Open works them out again.
func (db *DB) upgradeTables(v *version.Version) error {
	for level, tables := range v.Levels {
		for i, t := range tables {
			if t.Garbage != version.GarbageUnknown {
				continue
			}
			older := v.Below(level)
			if level == 0 {
				older.Levels[0] = tables[i+1:]
			}
			older.HasLargeEntries = true // We have not counted those yet, so there may be some.

			// One damaged table must not make the whole database unreadable. The
			// error is left for whoever reads the damaged block.
			err := db.countEntries(t, older)
			if err != nil && !errors.Is(err, ErrCorrupt) {
				return err
			}
		}
	}
	return nil
}

// countEntries reads a table, and fills in its Garbage and LargeEntries.
func (db *DB) countEntries(t *table.Meta, older *version.Version) error {
	counter := garbage.Counter{Tables: db.tables.cache, Older: older}
	it := db.tables.cache.NewIterator(version.Level{t})
	for it.First(); it.Valid(); it.Next() {
		counter.Add(it.Key(), it.Value())
		if table.IsLarge(it.Key(), it.Value()) {
			t.LargeEntries++
		}
	}
	counter.RecordIn(t)
	return it.Err()
}
