package commands

import (
	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/vfs"
)

// Crashes is the engine as crashtest drives it, with every way that it has to
// reach the disk.
var Crashes = crashlab.Subject{
	Open:        openForCrashes,
	ErrNotFound: engine.ErrNotFound,
	ErrCorrupt:  engine.ErrCorrupt,
}

func openForCrashes(fsys vfs.FS, dir string, mode crashlab.Mode) (*crashlab.Store, error) {
	db, err := engine.Open(dir, &engine.Options{
		FS:       fsys,
		NoSync:   mode.NoSync,
		ReadOnly: mode.ReadOnly,
	})
	if err != nil {
		return nil, err
	}
	store := &crashlab.Store{DB: db}
	return store, nil
}
