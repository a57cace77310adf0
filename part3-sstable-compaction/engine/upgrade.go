package engine

import (
	"errors"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// upgradeTables works out the Garbage of each table that a manifest of format 1
// has left unknown. The tables themselves need no change. The result reaches the
// disk with the new manifest, so after a crash before that, it is worked out again.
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
			err := db.countGarbage(t, older)
			// A damaged table must not put all the others out of reach. Whoever
			// reads the damaged part gets the error.
			if err != nil && !errors.Is(err, ErrCorrupt) {
				return err
			}
		}
	}
	return nil
}

func (db *DB) countGarbage(t *table.Meta, older *version.Version) error {
	garbage := garbageCounter{db: db, below: older}
	it := db.tables.NewIterator(version.Level{t})
	for it.First(); it.Valid(); it.Next() {
		garbage.add(it.Key(), it.Value())
	}
	garbage.recordIn(t)
	return it.Err()
}
