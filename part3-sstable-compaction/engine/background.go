package engine

import (
	"sync"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
)

// startWorkers starts one goroutine for each kind of job, so that a long
// compaction does not hold up the flush that writers wait for.
func (db *DB) startWorkers() {
	if db.opts.ManualWork || db.opts.ReadOnly {
		return
	}
	worker := func(due func() bool, job func() error) {
		db.workers.Go(func() {
			for db.waitUntil(due) == nil {
				_ = job() // its error sticks, which ends this loop and reaches the writers
			}
		})
	}
	worker(db.flushDue, db.flushImmutable)
	worker(db.earlyRotationDue, db.rotateEarly)
	worker(db.compactionDue, db.compactNext)
}

// flushDue, earlyRotationDue and compactionDue need db.mu held.
func (db *DB) flushDue() bool { return db.imm != nil }

func (db *DB) earlyRotationDue() bool {
	room := db.imm == nil && len(db.versions.Current().Levels[0]) < compaction.L0Stop
	return room && db.memtableIsWasteful()
}

func (db *DB) compactionDue() bool {
	return db.policy.Next(db.versions.Current(), db.readers()) != nil
}

// Step does the one flush, rotation or compaction that is next due, and
// reports whether there was one. It takes the workers' place under ManualWork.
func (db *DB) Step() (worked bool, err error) {
	if err := db.writable(); err != nil {
		return false, err
	}
	db.mu.Lock()
	flush := db.flushDue()
	rotate := db.memtableFull() || db.earlyRotationDue()
	compact := db.compactionDue()
	db.mu.Unlock()
	switch {
	case flush:
		return true, db.flushImmutable()
	case rotate:
		return true, db.Rotate()
	case compact:
		return true, db.compactNext()
	default:
		return false, nil
	}
}

// work takes its turn and runs a job that changes files, unless the DB has
// failed or is closing. If the job fails, so does the DB.
func (db *DB) work(turn *sync.Mutex, job func() error) error {
	turn.Lock()
	defer turn.Unlock()
	if err := db.writable(); err != nil {
		return err
	}
	if err := job(); err != nil {
		return db.fail(err)
	}
	return nil
}

// change runs update under db.mu, and wakes all who are in waitUntil.
func (db *DB) change(update func()) {
	db.mu.Lock()
	defer db.mu.Unlock()
	update()
	db.changed.Broadcast()
}

// wakeWorkers has them look again at whether any work is due.
func (db *DB) wakeWorkers() { db.change(func() {}) }

// waitUntil waits until ready, which runs under db.mu, returns true. It gives
// up if the DB fails or closes.
func (db *DB) waitUntil(ready func() bool) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	for db.writable() == nil && !ready() {
		db.changed.Wait()
	}
	return db.writable()
}
