package engine

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/shared/vfs"
)

// Open opens the database in dir, creating it if there is none, and recovers
// from any crash. Only one DB at a time can have a directory open.
func Open(dir string, opts *Options) (*DB, error) {
	if dir == "" {
		return nil, errors.New(`the name of the directory is empty; use "." for the current one`)
	}
	db := newDB(filepath.Clean(dir), opts.withDefaults())
	if err := db.open(); err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", dir, err)
	}
	return db, nil
}

func (db *DB) open() (err error) {
	if err := durable.MakeDir(db.opts.FS, db.dir); err != nil {
		return fmt.Errorf("%w; name a directory that you can write to", err)
	}
	// Two writers would each append to the log as if they knew where it ends.
	db.dirLock, err = db.opts.FS.Lock(db.path("LOCK"))
	if errors.Is(err, vfs.ErrLocked) {
		return fmt.Errorf("%w; close the program that has it open, or use another directory", ErrInUse)
	}
	if err != nil {
		return err
	}
	if err := db.recover(); err != nil {
		return errors.Join(err, db.closeFiles())
	}
	db.startWorkers()
	return nil
}
