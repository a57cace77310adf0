package engine

import (
	"sync"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// These methods let the tests reach the background work from outside the package.

func (db *DB) InnerIsTrueNow(isTrue func() bool) bool     { return db.tree.isTrueNow(isTrue) }
func (db *DB) InnerWaitUntil(isTrue func() bool) error    { return db.tree.waitUntil(isTrue) }
func (db *DB) InnerWaitWhile(isTrue func() bool) error    { return db.tree.waitWhile(isTrue) }
func (db *DB) InnerWakeAll()                              { db.tree.wakeAll() }
func (db *DB) InnerDropImmutable()                        { db.tree.dropImmutable() }
func (db *DB) InnerApply(w record.Write)                  { db.tree.apply(w) }
func (db *DB) InnerIsOversized(m *memtable.Memtable) bool { return db.tree.isOversized(m) }
func (db *DB) InnerReadSeq() int                          { return int(db.tree.readSeq()) }
func (db *DB) InnerFail(cause error) error                { return db.fail(cause) }
func (db *DB) InnerCheckWritable() error                  { return db.status.checkWritable() }
func (db *DB) InnerWriteMutex() *sync.Mutex               { return &db.writeMu }
func (db *DB) InnerMakeRoom() error                       { return db.makeRoom() }
func (db *DB) InnerRotate() error                         { return db.rotate() }
func (db *DB) InnerRotateEarly() error                    { return db.rotateEarly() }
func (db *DB) InnerCompactNext() error                    { return db.background.compactNext() }

func (db *DB) InnerNextCompaction(v *version.Version) *compaction.Job {
	return db.tree.nextCompaction(v)
}

func (db *DB) InnerStartWorker(isDue func() bool, job func() error) {
	db.background.startWorker(isDue, job)
}

// InnerConditions returns the tree's conditions by their names.
func (db *DB) InnerConditions() map[string]func() bool {
	return map[string]func() bool{
		"l0IsFull":           db.tree.l0IsFull,
		"flushIsDue":         db.tree.flushIsDue,
		"compactionIsDue":    db.tree.compactionIsDue,
		"earlyRotationIsDue": db.tree.earlyRotationIsDue,
		"writerMustWait":     db.tree.writerMustWait,
	}
}

// ActAsIfThereWereWorkers makes the writers of a DB that was opened under ManualWork rotate
// and stall. No worker starts, so the test decides when the work is done.
func (db *DB) ActAsIfThereWereWorkers() {
	db.opts.ManualWork = false
}
