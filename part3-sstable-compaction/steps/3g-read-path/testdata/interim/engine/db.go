package engine

import (
	"sync"

	"example.com/terrace/part3-sstable-compaction/engine/wal"
)

// DB is an open database. It is safe for concurrent use.
type DB struct {
	opts      Options
	dir       *directory
	status    *status
	trace     tracer
	closeOnce sync.Once

	// writeMu lets in one writer at a time, and guards the log. Get never takes it.
	// Whoever needs it takes it before any other mutex.
	writeMu sync.Mutex
	log     *wal.Writer

	tree     *tree
	tables   *tableStore
	counters *counters
}

func newDB(dir *directory, opts Options) *DB {
	db := &DB{opts: opts, dir: dir, trace: opts.Trace}
	db.status = &status{readOnly: opts.ReadOnly}
	db.counters = &counters{}
	db.tree = newTree(db.status, opts)
	db.tables = newTableStore(db)
	return db
}
