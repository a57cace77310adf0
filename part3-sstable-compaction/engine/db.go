// Package engine is a log-structured merge tree (LSM tree). It is a key-value
// store that takes each write into a write-ahead log (WAL) and a memtable, and
// later moves it to sorted files, which are called tables or SSTables.
//
//	Put ──► log ──► sync ──► memtable            ◄─┐
//	                            │ rotate           │
//	                         immutable memtable  ◄─┤ Get: newest first,
//	                            │ flush            │ until it finds the key
//	                         tables in L0        ◄─┤
//	                            │ compact          │
//	                         L1, L2, ...         ◄─┘
//
// A write adds a new version of its key and leaves the old ones alone, so
// readers never wait for a writer's I/O. This is multi-version concurrency
// control (MVCC).
//
// Invariants:
//
//  1. A write goes to the log first, and then to memory. So nobody reads a value
//     that a crash could take back. NoSync gives that up for power cuts.
//  2. After a failed write or sync, nothing more is written until the next Open.
//  3. Entries never change. A write adds a version with the next sequence number.
//  4. A sequence number is published only once all writes up to it can be read.
//  5. A file is durable before the manifest names it. It is deleted only when the
//     durable manifest no longer needs it and its last reader has finished.
//
// The first word of a file's name gives its topic:
//
//	write       the write path
//	read        the read path
//	tree        the memtables and the list of tables, which the two paths share
//	tables      reading, writing and deleting table files
//	background  flushes and compactions
//	recover     what Open does with the logs that it finds
//	inspect     ways to look inside
package engine

import (
	"sync"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
)

// DB is an open database. It is safe for concurrent use.
type DB struct {
	opts      Options
	dir       *directory
	status    *status
	closeOnce sync.Once

	// writeMu lets in one writer at a time, and guards the log. Get never takes it.
	// Whoever needs it takes it before any other mutex.
	writeMu   sync.Mutex
	log       *wal.Writer
	logNumber uint64

	tree       *tree
	tables     *tableStore
	background *background
	counters   *counters
}

func newDB(dir *directory, opts Options) *DB {
	db := &DB{opts: opts, dir: dir}
	db.status = &status{readOnly: opts.ReadOnly}
	db.counters = &counters{}
	db.tree = newTree(db.status, opts)
	db.tables = newTableStore(db)
	db.background = newBackground(db)
	return db
}

// logName returns the name of the log that takes new writes.
func (db *DB) logName() string {
	return filename.Log(db.logNumber)
}
