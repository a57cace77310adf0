package commands

import (
	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/vfs"
)

// Crashes is the engine as crashtest drives it, with every way that it has to
// reach the disk.
var Crashes = crashlab.Subject{Open: openForCrashes, ErrNotFound: engine.ErrNotFound, ErrCorrupt: engine.ErrCorrupt}

func openForCrashes(fsys vfs.FS, dir string, mode crashlab.Mode) (*crashlab.Store, error) {
	db, err := engine.Open(dir, &engine.Options{
		FS: fsys, NoSync: mode.NoSync, ReadOnly: mode.ReadOnly,
		MemtableSize: 500, TableSize: 60, MaxOpenTables: 4, ManualWork: true,
	})
	if err != nil {
		return nil, err
	}
	store := &crashlab.Store{DB: db}
	store.Chores = []crashlab.Chore{
		{Name: "Rotate", Do: db.Rotate},
		{Name: "Flush", Do: db.Flush},
		{Name: "Compact", Do: db.Compact},
		{Name: "a compaction of L1", Do: func() error { return db.CompactLevel(1) }},
		{Name: "Step", Do: func() error {
			_, err := db.Step()
			return err
		}},
	}
	return store, nil
}
