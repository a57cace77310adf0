package engine

import (
	"maps"
	"slices"
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/garbage"
)

// costs adds up what we lose for as long as a flush or compaction is put off. When a
// cost is high enough, that work becomes due.
//
// We lose space and time, and count both in bytes. Time counts as the bytes that a
// compaction could rewrite in that time; see compaction/read_cost.go.
type costs struct {
	// memtableGarbage is the space, in older places, that the memtable's entries hide.
	memtableGarbage atomic.Int64
	// l0ReadCost is what the tables of L0 have cost reads.
	l0ReadCost atomic.Int64

	// These two are what dead entries have cost scans; see read_iterator_cost.go.
	// tree.mu guards them.
	memtableScanCost int64
	tableScanCost    map[uint64]int64 // by table number
}

// resetForMemtable is called when a new, empty memtable starts.
func (c *costs) resetForMemtable() {
	c.memtableGarbage.Store(0)
	c.memtableScanCost = 0
}

// resetCostsFor forgets what was counted against the inputs of a finished compaction.
func (t *tree) resetCostsFor(job *compaction.Job) {
	if len(job.Inputs.Levels[0]) > 0 {
		t.costs.l0ReadCost.Store(0)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, input := range job.Inputs.All() {
		delete(t.costs.tableScanCost, input.Number)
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
// Waking them takes longer than a read does. So we wake them only when the total
// passes a multiple of wakeEvery. This is an optimisation; see BenchmarkGetWithL0.
func (t *tree) addCost(total *atomic.Int64, cost int64) {
	const wakeEvery = 256 << 10
	after := total.Add(cost)
	before := after - cost
	if before/wakeEvery != after/wakeEvery {
		t.wakeAll()
	}
}

// addScanCost counts time that a scan of a view has lost on dead entries. The
// cost goes to the place that has to be flushed or compacted to remove them.
func (t *tree) addScanCost(view readView, place Probe, cost int64) {
	t.mu.Lock()
	defer t.mu.Unlock()

	// An old iterator may be reading a memtable or tables that have been replaced, and
	// no work on today's tree would help it. So we count a cost only if the view still
	// has the current Version, or the current memtable.
	switch {
	case place.Table != nil:
		if view.version == t.versions.Current() {
			t.costs.tableScanCost[place.Table.Number] += cost
		}
	case place.Immutable:
		// Its flush is due anyway.
	case view.mem == t.mem:
		t.costs.memtableScanCost += cost
	}
	t.changed.Broadcast()
}

// putNeedsLookup reports whether we should look up what a put of key hides.
func (t *tree) putNeedsLookup(key []byte) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	// PutNeedsLookup knows only about the large values in tables. If the immutable
	// memtable is far larger than usual, it holds a huge value that we must not overlook.
	if t.imm != nil && t.isOversized(t.imm.mem) {
		return true
	}
	return garbage.PutNeedsLookup(key, t.versions.Current())
}

// memtableHidesTooMuch reports whether flushing the memtable would lead to enough
// free space to be worth it. The caller holds t.mu.
func (t *tree) memtableHidesTooMuch() bool {
	// The flush must free more than it writes, and by a margin. The margin is a quarter
	// of a full memtable, plus an eighth of the database. A smaller gain is not worth
	// an extra table.
	bytesWritten := t.mem.Size()
	worthwhileGain := t.memtableSize/4 + t.versions.Current().Size()/8
	return t.costs.memtableGarbage.Load() > bytesWritten+worthwhileGain
}

// memtableSlowsScans reports whether scans have lost more time on the memtable's
// dead entries than its flush would take. The caller holds t.mu.
func (t *tree) memtableSlowsScans() bool {
	return compaction.PaysFor(t.costs.memtableScanCost, t.mem.Size())
}

// readers returns what the compaction policy needs to know about readers.
// The result shares a map with t, so the caller holds t.mu for as long as it uses it.
func (t *tree) readers() compaction.Readers {
	return compaction.Readers{
		L0Cost:    t.costs.l0ReadCost.Load(),
		ScanCost:  t.costs.tableScanCost,
		Snapshots: slices.Sorted(maps.Keys(t.snapshots)),
	}
}
