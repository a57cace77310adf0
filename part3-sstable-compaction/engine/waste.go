package engine

import (
	"sync/atomic"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
)

// waste is what has been lost, in space and in readers' time, since the flush
// or compaction that last put it right. Package compaction explains how time is
// counted in bytes.
type waste struct {
	hiddenByMemtable atomic.Int64 // space: bytes in tables that its entries hide
	l0               atomic.Int64 // time: what the tables of L0 have added to reads
}

func (w *waste) forgetMemtable() {
	w.hiddenByMemtable.Store(0)
}

// noteReadOfL0 counts what the tables of L0 add to one read.
func (db *DB) noteReadOfL0(v view) {
	tables := int64(len(v.version.Levels[0]))
	if tables > 0 {
		db.addAndWake(&db.waste.l0, tables*compaction.L0TableWaste)
	}
}

// addAndWake adds to a count that can make work due. It wakes the workers to
// look at it only now and then, since waking them costs more than a read does.
func (db *DB) addAndWake(count *atomic.Int64, amount int64) {
	const wakeEvery = 256 << 10
	after := count.Add(amount)
	before := after - amount
	if after/wakeEvery != before/wakeEvery {
		db.wakeWorkers()
	}
}

// forgetWaste starts the counts afresh for what a job has put right.
func (db *DB) forgetWaste(job *compaction.Job) {
	if len(job.Inputs.Levels[0]) > 0 {
		db.waste.l0.Store(0)
	}
}

// readers needs db.mu held.
func (db *DB) readers() compaction.Readers {
	return compaction.Readers{L0Waste: db.waste.l0.Load()}
}

// memtableIsWasteful reports whether the memtable should be flushed now, and not
// when some later write finds it full. It needs db.mu held.
func (db *DB) memtableIsWasteful() bool {
	// A flush has to free more than it writes, and a fair share of the tables.
	garbageAllowed := db.mem.Size() + db.opts.MemtableSize/4 + db.versions.Current().Size()/8
	hidesTooMuch := db.waste.hiddenByMemtable.Load() > garbageAllowed
	return db.isOversized(db.mem) || hidesTooMuch
}
