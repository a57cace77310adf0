package engine

import "example.com/terrace/part3-sstable-compaction/engine/memtable"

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
}

// dropImmutable forgets the immutable memtable, once a table holds its entries.
func (t *tree) dropImmutable() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.imm = nil
}
