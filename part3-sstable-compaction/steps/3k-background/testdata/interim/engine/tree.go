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

	mu      sync.Mutex
	changed *sync.Cond // wakes those who wait for work, or for room to write
	// Only the writer replaces mem, so the writer may use mem without mu.
	mem      *memtable.Memtable
	imm      *immutableMemtable // nil if no memtable is waiting for its flush
	versions *version.Set
}

// rotateMemtable makes the memtable immutable, and starts an empty one. The
// arguments describe the log that has just been closed, and name the new one.
func (t *tree) rotateMemtable(logName string, logSize int64, nextLogNumber uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.imm = &immutableMemtable{
		mem:           t.mem,
		lastSeq:       t.readSeq(),
		logName:       logName,
		logSize:       logSize,
		nextLogNumber: nextLogNumber,
	}
	t.mem = memtable.New()
	t.changed.Broadcast()
}
