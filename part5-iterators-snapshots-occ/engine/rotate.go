package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
)

// frozen is a memtable that takes no more writes, and the log that backs it.
type frozen struct {
	*memtable.Memtable
	lastSeq keys.Seq
	log     string
	logSize int64
	nextLog uint64
}

// makeRoom gets the DB ready for a write. The caller holds writeMu.
//
// If writers outrun the background work, this is where they stall. Otherwise
// memtables would fill the memory, or L0 would grow until reads crawl.
func (db *DB) makeRoom() error {
	if db.opts.ManualWork {
		return db.writable()
	}
	full := db.memtableFull()
	stalled := false
	err := db.waitUntil(func() bool {
		room := (!full || db.imm == nil) && len(db.versions.Current().Levels[0]) < compaction.L0Stop
		if !room && !stalled {
			stalled = true
			db.counters.stalls.Add(1)
		}
		return room
	})
	if err != nil || !full {
		return err
	}
	return db.rotate()
}

func (db *DB) memtableFull() bool { return db.mem.Size() >= db.opts.MemtableSize }

// isOversized reports whether one huge write has taken a memtable far past full.
func (db *DB) isOversized(mem *memtable.Memtable) bool {
	return mem.Size() >= 2*db.opts.MemtableSize
}

// Rotate makes the memtable immutable and starts a new one, with a new log.
// If there is an immutable memtable already, that is flushed first.
func (db *DB) Rotate() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.flushImmutable(); err != nil || db.mem.Size() == 0 {
		return err
	}
	return db.rotate()
}

// rotateEarly rotates a memtable that should not wait for the next write.
func (db *DB) rotateEarly() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	db.mu.Lock()
	stillDue := db.earlyRotationDue() // a writer may have rotated meanwhile
	db.mu.Unlock()
	if !stillDue || db.writable() != nil {
		return nil
	}
	return db.rotate()
}

// rotate needs writeMu held, and no immutable memtable.
func (db *DB) rotate() error {
	// Even under NoSync: a crash must not keep the new log's writes and lose
	// the earlier ones in this.
	if err := db.log.Sync(); err != nil {
		return db.fail(err)
	}
	number := db.lastFile.Add(1)
	log, err := wal.Create(db.opts.FS, db.path(filename.Log(number)))
	if err != nil {
		return db.fail(err)
	}
	imm := &frozen{Memtable: db.mem, lastSeq: db.now(), log: filename.Log(db.logNumber), logSize: db.log.Size(), nextLog: number}
	err = db.log.Close()
	db.log = log
	db.logNumber = number
	if err != nil {
		return db.fail(err)
	}

	// If the old log lost its last records, or the new one went missing, the
	// logs alone would not show it. So STATE vouches for both.
	synced := map[string]int64{imm.log: imm.logSize, filename.Log(number): 0}
	if err := state.Write(db.opts.FS, db.dir, state.State{Part: part, Synced: synced}); err != nil {
		return db.fail(err)
	}
	db.change(func() {
		db.mem = memtable.New()
		db.imm = imm
		db.waste.forgetMemtable()
	})
	return nil
}
