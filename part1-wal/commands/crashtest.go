package commands

import (
	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/shared/crashlab"
	"example.com/terrace/shared/vfs"
)

// Crashes is the engine as crashtest drives it, with every way that it has to
// reach the disk.
var Crashes = crashlab.Subject{Open: openForCrashes, ErrNotFound: engine.ErrNotFound, ErrCorrupt: engine.ErrCorrupt}

func openForCrashes(fsys vfs.FS, dir string, noSync bool) (*crashlab.Store, error) {
	db, err := engine.Open(dir, &engine.Options{
		FS: fsys, NoSync: noSync,
	})
	if err != nil {
		return nil, err
	}
	store := &crashlab.Store{DB: db}
	return store, nil
}
