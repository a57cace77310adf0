package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
)

// makeRoom rotates the memtable if it is full. The caller holds writeMu.
//
// If writers outrun the background work, they wait here. This is a write stall.
// Without it, memtables would fill the memory, or L0 would grow until reads crawl.
func (db *DB) makeRoom() error {
	if db.opts.ManualWork {
		return nil
	}
	if db.tree.isTrueNow(db.tree.writerMustWait) {
		db.counters.stalls.Add(1)
		if err := db.tree.waitWhile(db.tree.writerMustWait); err != nil {
			return err
		}
	}
	if db.tree.memtableIsFull() {
		return db.rotate()
	}
	return nil
}

// Rotate makes the memtable immutable and starts a new one, with a new log.
// If there is an immutable memtable already, Rotate flushes that one first.
func (db *DB) Rotate() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.background.flush(); err != nil {
		return err
	}
	if db.tree.memtableIsEmpty() {
		return nil
	}
	return db.rotate()
}

// rotateEarly rotates a memtable that should not wait until a write finds it full.
func (db *DB) rotateEarly() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.status.checkWritable(); err != nil {
		return err
	}
	// A writer may have rotated the memtable while we were waiting for writeMu.
	if !db.tree.isTrueNow(db.tree.earlyRotationIsDue) {
		return nil
	}
	return db.rotate()
}

// rotate starts a new log and a new memtable. The caller holds writeMu, and has
// made sure that there is no immutable memtable.
func (db *DB) rotate() error {
	db.trace.rotating(db.tree)
	oldLogName := db.logName()
	oldLogSize := db.log.Size()
	if err := db.switchToNewLog(); err != nil {
		return db.fail(err)
	}

	// We record both logs in STATE, the new one with 0 bytes. Recovery then notices if
	// the old log has lost its last records, or if the new log is missing.
	syncedSizes := map[string]int64{oldLogName: oldLogSize, db.logName(): 0}
	if err := db.dir.writeState(syncedSizes); err != nil {
		return db.fail(err)
	}
	db.tree.rotateMemtable(oldLogName, oldLogSize, db.logNumber)
	return nil
}

// switchToNewLog syncs the log, creates the next one, and then closes the old one.
func (db *DB) switchToNewLog() error {
	// We sync even under NoSync. Otherwise a crash could keep later writes, which
	// are in the new log, and lose earlier ones, which are in the old.
	if err := db.log.Sync(); err != nil {
		return err
	}
	oldLog := db.log
	if err := db.createLog(); err != nil {
		return err
	}
	return oldLog.Close()
}

// createLog creates an empty log, and makes it the one that takes new writes.
func (db *DB) createLog() error {
	number := db.dir.newFileNumber()
	path := db.dir.pathOf(filename.Log(number))
	newLog, err := wal.Create(db.dir.fs, path)
	if err != nil {
		return err
	}
	db.log = newLog
	db.logNumber = number
	return nil
}
