package engine

import "errors"

func open(path string, opts Options) (*DB, error) {
	dir, err := openDirectory(path, opts)
	if err != nil {
		return nil, err
	}
	db := newDB(dir, opts)
	if err := db.recover(); err != nil {
		closeErr := db.closeFiles()
		return nil, errors.Join(err, closeErr)
	}
	db.counters.startAfterRecovery(db.tree.currentVersion())
	return db, nil
}
