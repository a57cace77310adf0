package engine

import (
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
)

// Stats is what the DB holds now, and what it has done since Open.
type Stats struct {
	MemtableBytes int64 // the immutable memtable included
	Levels        [version.NumLevels]LevelStats
	Pinned

	Flushes, Compactions int64 // a move, which rewrites nothing, is not counted
	Stalls               int64 // writes that had to wait for one of those

	Commits     int64 // log records: writes, batches and transactions
	CommitSyncs int64 // the syncs that they shared

	UserBytes  int64 // keys and values given to the DB
	LogBytes   int64 // written to logs
	TableBytes int64 // written to tables

	Gets           int64
	FilterSkips    int64 // tables that those Gets passed over, thanks to a filter
	BlocksSearched int64 // blocks that they searched
	BlocksRead     int64 // of those, the ones that were not in the cache

	DeadEntries int64 // tombstones and shadowed versions that iterators passed over
}

// LevelStats is the size of one level.
type LevelStats struct {
	Tables int
	Bytes  int64
}

// ReadAmplification is the number of blocks searched for each Get.
func (s Stats) ReadAmplification() float64 { return ratio(s.BlocksSearched, s.Gets) }

// WriteAmplification is the bytes written to the disk for each byte given.
func (s Stats) WriteAmplification() float64 { return ratio(s.LogBytes+s.TableBytes, s.UserBytes) }

func ratio(a, b int64) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// Stats returns the present figures. After Close it returns the last ones.
func (db *DB) Stats() Stats {
	c := &db.counters
	s := Stats{
		Flushes: c.flushes.Load(), Compactions: c.compactions.Load(), Stalls: c.stalls.Load(),
		Commits: c.commits.Load(), CommitSyncs: c.commitSyncs.Load(),
		UserBytes: c.userBytes.Load(), LogBytes: c.logBytes.Load(), TableBytes: c.tableBytes.Load(),
		Gets: c.gets.Load(), FilterSkips: c.filterSkips.Load(), BlocksSearched: c.blocksSearched.Load(), BlocksRead: c.blocksRead.Load(),
		DeadEntries: c.deadEntries.Load(),
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	s.MemtableBytes = db.mem.Size()
	s.Pinned = db.pinned()
	if db.imm != nil {
		s.MemtableBytes += db.imm.Size()
	}
	for level, tables := range db.versions.Current().Levels {
		s.Levels[level] = LevelStats{len(tables), tables.Size()}
	}
	return s
}

type counters struct {
	flushes, compactions, stalls                  atomic.Int64
	commits, commitSyncs                          atomic.Int64
	userBytes, logBytes, tableBytes               atomic.Int64
	gets, filterSkips, blocksSearched, blocksRead atomic.Int64
	deadEntries                                   atomic.Int64
}

func (c *counters) countRecord(payload []byte, writes []record.Write) {
	c.commits.Add(1)
	c.logBytes.Add(int64(wal.HeaderSize + len(payload)))
	for _, w := range writes {
		c.userBytes.Add(int64(sizeOf(w)))
	}
}

func (c *counters) countProbe(p Probe) {
	if p.RuledOut {
		c.filterSkips.Add(1)
	}
	if p.Searched {
		c.blocksSearched.Add(1)
	}
	if p.Searched && !p.Cached {
		c.blocksRead.Add(1)
	}
}
