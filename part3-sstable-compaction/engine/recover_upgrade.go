package engine

import (
	"errors"

	"example.com/terrace/part3-sstable-compaction/engine/garbage"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// This file is only for directories that an old release of Terrace has written, in what
// is called format 1. A first reading can skip it.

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
