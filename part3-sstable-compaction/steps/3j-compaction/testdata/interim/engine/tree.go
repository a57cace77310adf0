package engine

import (
	"sync"
	"sync/atomic"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// A tree is the part of the LSM tree that changes: which memtables and which
// tables hold the data now. Readers, writers and background jobs all share it.
//
// Only the tree's own methods take its mutex. None of them holds it during I/O,
// so nobody has to wait long for it.
//
// "The writer" below is whoever holds DB.writeMu. During Open, it is recovery.
type tree struct {
	status       *status
	trace        tracer
	memtableSize int64 // the size at which a memtable is full
	policy       compaction.Policy

	published atomic.Uint64 // the sequence number of the last write that may be read

	mu sync.Mutex
	// Only the writer replaces mem, so the writer may use mem without mu.
	mem      *memtable.Memtable
	imm      *immutableMemtable // nil if no memtable is waiting for its flush
	versions *version.Set
}

func newTree(s *status, opts Options) *tree {
	return &tree{
		status:       s,
		trace:        opts.Trace,
		memtableSize: opts.MemtableSize,
		policy:       compaction.Policy{TableSize: opts.TableSize},
		mem:          memtable.New(),
		versions:     version.NewSet(),
	}
}
