package engine

// startWorkers starts a goroutine for each kind of work, so that a long compaction
// cannot hold up the flush that writers are waiting for.
//
// One flushes, and one compacts. The third does early rotations. Normally a writer
// rotates the memtable when it finds it full. But a memtable that is huge, or that hides
// much garbage, should not wait for the next write.
func (db *DB) startWorkers() {
	if db.opts.ManualWork || db.opts.ReadOnly {
		return
	}
	db.background.startWorker(db.tree.flushIsDue, db.background.flush)
	db.background.startWorker(db.tree.earlyRotationIsDue, db.rotateEarly)
	db.background.startWorker(db.tree.compactionIsDue, db.background.compactNext)
}

// startWorker starts a goroutine that runs a job whenever that job is due. The
// goroutine ends when the DB fails or is closed.
//
// It need not report a job's error. The job has passed that to DB.fail, so the
// next write returns it.
func (b *background) startWorker(isDue condition, job func() error) {
	b.workers.Go(func() {
		for {
			if err := b.tree.waitUntil(isDue); err != nil {
				return
			}
			if err := job(); err != nil {
				return
			}
		}
	})
}

// Step does the one flush, rotation or compaction that is due next, and reports
// whether there was one. Under ManualWork, it takes the place of the workers.
func (db *DB) Step() (worked bool, err error) {
	if err := db.status.checkWritable(); err != nil {
		return false, err
	}
	t := db.tree
	switch {
	case t.isTrueNow(t.flushIsDue):
		return true, db.background.flush()
	case t.isTrueNow(t.memtableIsFull), t.isTrueNow(t.earlyRotationIsDue):
		return true, db.Rotate()
	case t.isTrueNow(t.compactionIsDue):
		return true, db.background.compactNext()
	default:
		return false, nil
	}
}
