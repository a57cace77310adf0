package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/part4-transactions-2pl/engine/memtable"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// This file says when background work is due, and when a writer has to wait for it.

// A condition is a question about the tree. It must be asked with tree.mu held,
// so code outside the tree passes it to isTrueNow, waitUntil or waitWhile.
type condition func() bool

// isTrueNow asks a condition once.
func (t *tree) isTrueNow(isTrue condition) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return isTrue()
}

// waitUntil sleeps until a condition is true. If the DB fails or is closed
// first, it returns an error.
func (t *tree) waitUntil(isTrue condition) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for {
		if err := t.status.checkWritable(); err != nil {
			return err
		}
		if isTrue() {
			return nil
		}
		t.changed.Wait()
	}
}

// waitWhile is like waitUntil, but sleeps until the condition is false.
func (t *tree) waitWhile(isTrue condition) error {
	return t.waitUntil(func() bool { return !isTrue() })
}

// wakeAll makes all who sleep in waitUntil look at their conditions again.
func (t *tree) wakeAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.changed.Broadcast()
}

// writerMustWait is the condition for a write stall.
func (t *tree) writerMustWait() bool {
	bothMemtablesAreFull := t.memtableIsFull() && t.imm != nil
	return bothMemtablesAreFull || t.l0IsFull()
}

// flushIsDue is the condition for a flush.
func (t *tree) flushIsDue() bool {
	return t.imm != nil
}

// earlyRotationIsDue is the condition for rotating the memtable now, although no
// write needs the room.
func (t *tree) earlyRotationIsDue() bool {
	if t.imm != nil || t.l0IsFull() {
		return false
	}
	return t.isOversized(t.mem) || t.memtableHidesTooMuch()
}

// compactionIsDue is the condition for a compaction.
func (t *tree) compactionIsDue() bool {
	job := t.policy.Next(t.versions.Current(), t.readerStats())
	return job != nil
}

// nextCompaction returns the most urgent compaction of v, or nil if none is due.
func (t *tree) nextCompaction(v *version.Version) *compaction.Job {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.policy.Next(v, t.readerStats())
}

// l0IsFull reports whether L0 may take no more tables. The caller holds t.mu.
func (t *tree) l0IsFull() bool {
	return len(t.versions.Current().Levels[0]) >= compaction.L0Stop
}

// memtableIsFull reports whether the memtable has reached its size. The caller
// holds t.mu, or is the writer.
func (t *tree) memtableIsFull() bool {
	return t.mem.Size() >= t.memtableSize
}

// memtableIsEmpty reports whether the memtable has no entries. The caller is the writer.
func (t *tree) memtableIsEmpty() bool {
	return t.mem.Size() == 0
}

// isOversized reports whether a memtable is far past full, as it is after a huge write.
func (t *tree) isOversized(mem *memtable.Memtable) bool {
	return mem.Size() >= 2*t.memtableSize
}
