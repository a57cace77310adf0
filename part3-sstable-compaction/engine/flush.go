package engine

import (
	"math"

	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// Flush moves all writes so far from memory into tables, and returns when
// that is done.
func (db *DB) Flush() error {
	if err := db.Rotate(); err != nil {
		return err
	}
	return db.flushImmutable()
}

// flushImmutable turns the immutable memtable, if there is one, into a table.
func (db *DB) flushImmutable() error {
	return db.work(&db.flushMu, func() error {
		db.mu.Lock()
		imm := db.imm
		db.mu.Unlock()
		if imm == nil {
			return nil
		}

		// The view keeps the older tables from being deleted while we look in them.
		v, err := db.acquireView()
		if err != nil {
			return err
		}
		defer db.releaseView(v)

		// Table, then manifest, and only then may the log go: at every
		// instant, a crash finds the data in one or the other.
		tables, err := db.writeMemtable(imm.Memtable, v.version)
		if err != nil {
			return err
		}
		edit := version.Edit{LastSeq: imm.lastSeq, Log: imm.nextLog}
		edit.Added[0] = tables
		if err := db.install(edit); err != nil {
			return err
		}
		db.remove(imm.log)
		db.counters.flushes.Add(1)
		db.change(func() { db.imm = nil })
		return nil
	})
}

// writeMemtable writes a memtable as one table, to go on top of the given
// version, or as none if nothing in it is worth keeping.
func (db *DB) writeMemtable(mem *memtable.Memtable, below *version.Version) (version.Level, error) {
	return db.writeTables(mem.NewIterator(), below, math.MaxInt64)
}
