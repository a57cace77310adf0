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
	trace     tracer
	closeOnce sync.Once

	// writeMu lets in one writer at a time, and guards the log. The memtable cannot
	// be read during a write, so Get takes this mutex too.
	writeMu sync.Mutex
	log     *wal.Writer

	mem       *memtable.Memtable
	published atomic.Uint64 // the sequence number of the last write that may be read
}
