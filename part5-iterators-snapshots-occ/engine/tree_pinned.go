package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"

// Pinned counts the open snapshots and iterators, which keep old data alive. Figures
// that only ever rise point to a missing Release, Rollback or Close.
type Pinned struct {
	Snapshots   int   // including one for each open optimistic transaction
	SnapshotAge int64 // the number of writes since the oldest snapshot was taken

	Iterators           int
	PinnedMemtableBytes int64 // in flushed memtables that iterators still read
	PinnedTableBytes    int64 // in compacted tables that iterators still read
}

// addIterator notes that an iterator is open, and which view it reads.
func (t *tree) addIterator(it *DBIter) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.iterators[it] = it.view
}

// removeIterator undoes addIterator.
func (t *tree) removeIterator(it *DBIter) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.iterators, it)
}

// pinned works out what is pinned. The caller holds t.mu, as for the two methods below.
func (t *tree) pinned() Pinned {
	p := Pinned{
		Iterators:           len(t.iterators),
		PinnedMemtableBytes: t.pinnedMemtableBytes(),
		PinnedTableBytes:    t.pinnedTableBytes(),
	}
	for seq, count := range t.snapshots {
		age := int64(t.readSeq() - seq)
		p.Snapshots += count
		p.SnapshotAge = max(p.SnapshotAge, age)
	}
	return p
}

// pinnedMemtableBytes adds up the memtables that iterators use and the tree does not.
func (t *tree) pinnedMemtableBytes() int64 {
	pinned := map[*memtable.Memtable]bool{}
	for _, view := range t.iterators {
		for _, mem := range view.memtables() {
			pinned[mem] = true
		}
	}
	delete(pinned, t.mem)
	if t.imm != nil {
		delete(pinned, t.imm.mem)
	}

	var total int64
	for mem := range pinned {
		total += mem.Size()
	}
	return total
}

// pinnedTableBytes adds up the tables that iterators use and the tree does not.
func (t *tree) pinnedTableBytes() int64 {
	pinned := map[uint64]int64{} // the size of each table, by its number
	for _, view := range t.iterators {
		for _, meta := range view.version.All() {
			pinned[meta.Number] = meta.Size
		}
	}
	for _, meta := range t.versions.Current().All() {
		delete(pinned, meta.Number)
	}

	var total int64
	for _, size := range pinned {
		total += size
	}
	return total
}
