package engine

import (
	"errors"
	"sync"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/state"
)

// Close makes every write durable and gives up the directory. If writing had
// failed, Close reports that instead. A second Close does nothing.
func (db *DB) Close() error {
	// Tell everybody first: a stalled writer holds writeMu.
	db.change(func() { db.closed.Store(true) })
	db.workers.Wait()
	for _, mu := range []*sync.Mutex{&db.writeMu, &db.flushMu, &db.compactMu, &db.removeMu} {
		mu.Lock()
		defer mu.Unlock()
	}
	if db.dirLock == nil {
		return nil
	}

	err := db.failure()
	if err != nil || db.opts.ReadOnly {
		return errors.Join(err, db.closeFiles())
	}
	err = db.seal()
	if err == nil {
		db.tables.Close() // a file that is open cannot be removed on every system
		db.removeLeftovers(db.currentVersion())
	}
	return errors.Join(err, db.closeFiles())
}

// seal notes in STATE how long the logs are, the manifest among them, so that
// the next Open does not take damage to their last records for a torn tail.
func (db *DB) seal() error {
	if err := db.log.Sync(); err != nil {
		return err
	}
	synced := map[string]int64{filename.Log(db.logNumber): db.log.Size(), filename.Manifest: db.manifest.Size()}
	if db.imm != nil {
		synced[db.imm.log] = db.imm.logSize
	}
	return state.Write(db.opts.FS, db.dir, state.State{Part: part, Synced: synced})
}

// closeFiles closes whatever Open got as far as opening, the lock last.
func (db *DB) closeFiles() error {
	db.tables.Close()
	var err error
	if db.log != nil {
		err = db.log.Close()
	}
	if db.manifest != nil {
		err = errors.Join(err, db.manifest.Close())
	}
	err = errors.Join(err, db.dirLock.Close())
	db.dirLock = nil
	return err
}
