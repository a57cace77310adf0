package engine

import "errors"

// closeFiles closes the files that are open, and then unlocks the directory.
// After a failed Open, some files have never been opened.
func (db *DB) closeFiles() error {
	var errs []error
	db.tables.close()
	if db.log != nil {
		errs = append(errs, db.log.Close())
	}
	errs = append(errs, db.dir.unlock())
	return errors.Join(errs...)
}
