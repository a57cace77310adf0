package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"

// Pinned is what readers keep the DB from getting rid of. Figures that only
// ever rise point to a missing Release, Rollback or Close.
type Pinned struct {
	Snapshots   int   // optimistic transactions have one each
	SnapshotAge int64 // writes since the oldest was taken

	Iterators           int
	PinnedMemtableBytes int64 // in memtables that have been flushed
	PinnedTableBytes    int64 // in tables that have been compacted
}

// pinned needs db.mu held.
func (db *DB) pinned() Pinned {
	p := Pinned{Iterators: len(db.iterators)}
	for moment, count := range db.snapshots {
		p.Snapshots = p.Snapshots + count
		p.SnapshotAge = max(p.SnapshotAge, int64(db.now()-moment))
	}

	// Each thing counts once, and not at all if the DB needs it anyway.
	memtables := map[*memtable.Memtable]bool{db.mem: true}
	tables := map[uint64]bool{}
	if db.imm != nil {
		memtables[db.imm.Memtable] = true
	}
	for _, t := range db.versions.Current().All() {
		tables[t.Number] = true
	}
	for _, v := range db.iterators {
		for _, mem := range v.memtables() {
			if !memtables[mem] {
				memtables[mem] = true
				p.PinnedMemtableBytes += mem.Size()
			}
		}
		for _, t := range v.version.All() {
			if !tables[t.Number] {
				tables[t.Number] = true
				p.PinnedTableBytes += t.Size
			}
		}
	}
	return p
}
