package engine

import (
	"sync"

	"example.com/terrace/part4-transactions-2pl/engine/wal"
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
	writeMu   sync.Mutex
	log       *wal.Writer
	logNumber uint64

	tree       *tree
	tables     *tableStore
	background *background
	counters   *counters

	commits *commitQueue
}

func newDB(dir *directory, opts Options) *DB {
	db := &DB{opts: opts, dir: dir, trace: opts.Trace}
	db.status = &status{readOnly: opts.ReadOnly}
	db.counters = &counters{}
	db.tree = newTree(db.status, opts)
	db.tables = newTableStore(db)
	db.background = newBackground(db)
	db.commits = newCommitQueue(db.writeGroup)
	return db
}
