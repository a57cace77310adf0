package engine

import (
	"maps"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// addSnapshot registers a snapshot of the present, and returns its sequence number.
//
// It reads the number and registers it under one lock. If those were two steps, a
// compaction in between could drop a version of a key that the snapshot needs.
func (t *tree) addSnapshot() keys.Seq {
	t.mu.Lock()
	defer t.mu.Unlock()
	seq := t.readSeq()
	t.snapshots[seq]++
	return seq
}

// removeSnapshot undoes addSnapshot. It wakes the background workers if that may have made
// a compaction due.
func (t *tree) removeSnapshot(seq keys.Seq) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.snapshots[seq]--
	if t.snapshots[seq] == 0 {
		delete(t.snapshots, seq)
	}

	// If a flush has run since the snapshot was taken, tables may hold entries
	// that only this snapshot needed. A compaction may be due now.
	flushedSince := t.versions.Current().LastSeq > seq
	if flushedSince {
		t.changed.Broadcast()
	}
}

// snapshotSeqs lists the sequence numbers of all snapshots, in ascending order.
func (t *tree) snapshotSeqs() []keys.Seq {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Sorted(maps.Keys(t.snapshots))
}
