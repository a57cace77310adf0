package engine

import (
	"sync/atomic"

	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/part4-transactions-2pl/engine/garbage"
)

// Putting off a flush or a compaction wastes disk space, and it wastes readers' time.
// We keep totals of that waste. When a total is high enough, the work becomes due.
//
// We measure time by how many bytes a compaction could rewrite in it. A cost in time can
// then be compared with the size of a job.
type costs struct {
	// memtableGarbage is how many bytes the memtable's entries hide, in the immutable
	// memtable and in tables.
	memtableGarbage atomic.Int64
	// l0ReadCost is the time that reads have lost on the tables of L0.
	l0ReadCost atomic.Int64
}

// resetForMemtable is called when a new, empty memtable starts.
func (c *costs) resetForMemtable() {
	c.memtableGarbage.Store(0)
}

// resetCostsFor forgets what was counted against the inputs of a finished compaction.
func (t *tree) resetCostsFor(job *compaction.Job) {
	if len(job.Inputs.Levels[0]) > 0 {
		t.costs.l0ReadCost.Store(0)
	}
}

// addMemtableGarbage counts bytes that a new entry of the memtable hides.
func (t *tree) addMemtableGarbage(size int64) {
	t.addCost(&t.costs.memtableGarbage, size)
}

// addL0Cost counts what the tables of L0 have added to one read of a view.
func (t *tree) addL0Cost(view readView) {
	tables := len(view.version.Levels[0])
	if tables > 0 {
		t.addCost(&t.costs.l0ReadCost, int64(tables)*compaction.L0TableCost)
	}
}

// addCost adds to a total, and now and then wakes the workers to look at it.
//
// Waking them takes longer than a read or write does. So we wake them only when the total
// reaches or passes a multiple of 256 KiB. This is an optimisation; see BenchmarkDelete.
func (t *tree) addCost(total *atomic.Int64, cost int64) {
	const wakeEvery = 256 << 10
	after := total.Add(cost)
	before := after - cost
	if before/wakeEvery != after/wakeEvery {
		t.wakeAll()
	}
}

// shouldEstimatePut reports whether it is worth estimating the garbage of a put of key.
func (t *tree) shouldEstimatePut(key []byte) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	// If the immutable memtable is far past full, it probably holds a huge value.
	// Package garbage would not know of that value, since it looks only at tables.
	if t.imm != nil && t.isOversized(t.imm.mem) {
		return true
	}
	return garbage.PutNeedsLookup(key, t.versions.Current())
}

// memtableHidesTooMuch reports whether the memtable hides enough garbage to be worth an
// early flush. No compaction can free that garbage before the flush. The caller holds t.mu.
func (t *tree) memtableHidesTooMuch() bool {
	// The flush has to write the memtable, so we subtract the memtable's size.
	gain := t.costs.memtableGarbage.Load() - t.mem.Size()

	// Garbage that matters in a small database does not matter in a large one. So the gain
	// that we ask for starts at a quarter of a memtable, and grows with the database.
	minimumGain := t.memtableSize/4 + t.versions.Current().Size()/8
	return gain > minimumGain
}

// readerStats returns what the compaction policy needs to know about readers.
func (t *tree) readerStats() compaction.ReaderStats {
	return compaction.ReaderStats{L0Cost: t.costs.l0ReadCost.Load()}
}
