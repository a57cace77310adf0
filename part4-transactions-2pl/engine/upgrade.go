package engine

import (
	"errors"

	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// upgradeTables fills in the counts that a manifest of format 1 does not have.
// Nobody else is using v yet, so it may still be changed. The files stay as they
// are. The counts reach the disk with the new manifest, so after a crash before
// that, they are worked out again.
func (db *DB) upgradeTables(v *version.Version) error {
	for level, tables := range v.Levels {
		for i, t := range tables {
			if t.Garbage != version.GarbageUnknown {
				continue
			}
			older := v.Below(level)
			older.HasLargeEntries = true // for all we know so far
			if level == 0 {
				older.Levels[0] = tables[i+1:]
			}
			err := db.countEntries(t, older)
			// A damaged table must not put all the others out of reach. Whoever
			// reads the damaged part gets the error.
			if err != nil && !errors.Is(err, ErrCorrupt) {
				return err
			}
		}
	}
	return nil
}

func (db *DB) countEntries(t *table.Meta, older *version.Version) error {
	garbage := garbageCounter{db: db, below: older}
	it := db.tables.NewIterator(version.Level{t})
	for it.First(); it.Valid(); it.Next() {
		garbage.add(it.Key(), it.Value())
		if table.IsLarge(it.Key(), it.Value()) {
			t.LargeEntries++
		}
	}
	garbage.recordIn(t)
	return it.Err()
}
