// Package engine is a key-value store that survives a crash. It keeps a sorted
// memtable in memory, and a write-ahead log (WAL) on the disk. Open rebuilds the
// memtable from the log.
//
//	Put ──► log ──► sync ──► memtable ──► publish its sequence number
//	                            ▲
//	Get ── at the published ────┘
//	       sequence number
//
// A write adds a new version of its key and leaves the old ones alone, so
// readers need no lock. This is multi-version concurrency control (MVCC).
//
// Invariants:
//
//  1. A write goes to the log first, and then to memory. So nobody reads a value
//     that a crash could take back. NoSync gives that up for power cuts.
//  2. After a failed write or sync, nothing more is written until the next Open.
//  3. Entries never change. A write adds a version with the next sequence number.
//  4. A sequence number is published only once all writes up to it can be read.
package engine

import (
	"sync"
	"sync/atomic"

	"example.com/terrace/part2-memtable/engine/memtable"
	"example.com/terrace/part2-memtable/engine/wal"
)

// DB is an open database. It is safe for concurrent use.
type DB struct {
	opts      Options
	dir       *directory
	status    *status
	closeOnce sync.Once

	// writeMu lets in one writer at a time, and guards the log. Get never takes it.
	writeMu sync.Mutex
	log     *wal.Writer

	mem       *memtable.Memtable
	published atomic.Uint64 // the sequence number of the last write that may be read
}

func newDB(dir *directory, opts Options) *DB {
	db := &DB{opts: opts, dir: dir}
	db.status = &status{readOnly: opts.ReadOnly}
	db.mem = memtable.New()
	return db
}

// logName returns the name of the log that takes new writes.
func (db *DB) logName() string {
	return "000001.wal"
}
