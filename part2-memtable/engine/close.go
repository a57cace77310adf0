package engine

import (
	"errors"

	"example.com/terrace/part2-memtable/engine/state"
)

// Close makes every write durable and gives up the directory. If writing had
// failed, Close reports that instead. A second Close does nothing.
func (db *DB) Close() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if db.closed.Swap(true) {
		return nil
	}

	err := db.failed
	if err == nil && !db.opts.ReadOnly {
		err = db.seal()
	}
	return errors.Join(err, db.closeFiles())
}

// seal syncs the log and notes in STATE how long it is, so that the next Open
// does not take damage to its last records for a torn tail.
func (db *DB) seal() error {
	if err := db.log.Sync(); err != nil {
		return err
	}
	synced := map[string]int64{logName: db.log.Size()}
	return state.Write(db.opts.FS, db.dir, state.State{Part: part, Synced: synced})
}

// closeFiles closes whatever Open got as far as opening, the lock last.
func (db *DB) closeFiles() error {
	var err error
	if db.log != nil {
		err = db.log.Close()
	}
	return errors.Join(err, db.dirLock.Close())
}
