package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/part4-transactions-2pl/engine/iterator"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// Compact flushes, merges all tables into the bottom level, and returns when
// that is done. The background work lets some garbage stay, to save rewriting.
// This is the way to get back at once all space that can be got back.
func (db *DB) Compact() error {
	if err := db.Flush(); err != nil {
		return err
	}
	return db.compact(db.policy.Everything)
}

// CompactLevel runs one compaction from a level into the next, full or not.
// It does nothing if the level is empty, or is the last.
func (db *DB) CompactLevel(level int) error {
	return db.compact(func(v *version.Version) *compaction.Job { return db.policy.Level(v, level) })
}

// compactNext runs one compaction, if any is due.
func (db *DB) compactNext() error {
	return db.compact(func(v *version.Version) *compaction.Job {
		db.mu.Lock()
		defer db.mu.Unlock()
		return db.policy.Next(v, db.readers())
	})
}

// compact runs the job that pick returns, if it returns one.
func (db *DB) compact(pick func(*version.Version) *compaction.Job) error {
	return db.work(&db.compactMu, func() error {
		// Only a compaction removes tables, and this is the only one running,
		// so its inputs stay without being acquired.
		job := pick(db.currentVersion())
		if job == nil {
			return nil
		}
		defer db.forgetWaste(job)
		if job.Move {
			return db.install(job.Edit(job.Inputs.Levels[job.Output-1]))
		}
		tables, err := db.writeTables(db.mergeTables(&job.Inputs), job.Below, db.opts.TableSize)
		if err != nil {
			return err
		}
		db.counters.compactions.Add(1)
		return db.install(job.Edit(tables))
	})
}

// mergeTables returns one iterator over all the tables of a version.
func (db *DB) mergeTables(v *version.Version) iterator.Iterator {
	var inputs []iterator.Iterator
	for _, run := range v.Runs() {
		inputs = append(inputs, db.tables.NewIterator(run))
	}
	return iterator.Merge(inputs...)
}
