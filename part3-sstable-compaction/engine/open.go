package engine

import (
	"errors"
	"fmt"
	"path/filepath"
)

// Open opens the database in dir, and recovers from any crash. If dir is missing
// or empty, it makes a new database there. A directory can be open in one DB at
// a time, or in any number that are ReadOnly.
func Open(dir string, opts *Options) (*DB, error) {
	if dir == "" {
		return nil, errors.New(`the name of the directory is empty; use "." for the current one`)
	}
	db, err := open(filepath.Clean(dir), opts.withDefaults())
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", dir, err)
	}
	return db, nil
}

func open(path string, opts Options) (*DB, error) {
	dir, err := openDirectory(path, opts)
	if err != nil {
		return nil, err
	}
	opts.FS = dir.FS
	db := newDB(dir.Path, opts)
	db.dirLock = dir
	if err := db.recover(); err != nil {
		return nil, errors.Join(err, db.closeFiles())
	}
	db.startWorkers()
	return db, nil
}
