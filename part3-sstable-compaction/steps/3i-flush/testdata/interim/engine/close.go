package engine

import "errors"

func (db *DB) close() error {
	db.status.closed.Store(true)
	db.background.waitForJobs()

	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	finishErr := db.finishWriting()
	closeErr := db.closeFiles()
	return errors.Join(finishErr, closeErr)
}
