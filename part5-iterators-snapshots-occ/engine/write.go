package engine

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// Put sets the value of key. The write is durable when Put returns, unless
// Options.NoSync is set. An empty or nil value is a value like any other.
//
// If a transaction has locked the key, Put waits; see Options.LockTimeout.
func (db *DB) Put(key, value []byte) error {
	return db.write(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete removes key, as durably as Put sets it. The key need not exist.
func (db *DB) Delete(key []byte) error {
	return db.write(record.Write{Kind: record.Delete, Key: key})
}

// write commits one write, outside any transaction.
func (db *DB) write(w record.Write) error {
	if err := checkWrite(w); err != nil {
		return err
	}
	return db.lockAndCommit(&commit{
		writes:  []record.Write{w},
		payload: record.Append(nil, w),
		sync:    !db.opts.NoSync,
	})
}

// writeGroup is the path that every change takes: to the log, and then to memory.
// The commit queue calls it with all the commits that have been waiting.
func (db *DB) writeGroup(group []*commit) error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.status.checkWritable(); err != nil {
		return err
	}
	if err := db.makeRoom(); err != nil {
		return err
	}

	if err := db.writeToLog(group); err != nil {
		failure := db.fail(err)
		return fmt.Errorf("this write may or may not be there after reopening: %w", failure)
	}
	for _, c := range group {
		for _, w := range c.writes {
			db.estimateGarbage(w)
		}
		db.tree.apply(c.writes...)
		db.counters.countRecord(c.payload, c.writes)
	}
	return nil
}

// writeToLog appends one record for each commit. If any of the commits asks for
// a sync, it then syncs once for them all.
func (db *DB) writeToLog(group []*commit) error {
	needsSync := false
	for _, c := range group {
		if err := db.log.Append(c.payload); err != nil {
			return err
		}
		if c.sync {
			needsSync = true
		}
	}
	if !needsSync {
		return nil
	}
	db.counters.commitSyncs.Add(1)

	// Padding the log with zeros makes later syncs faster; see wal/preallocate.go. It
	// adds 64 KiB at a time, or MemtableSize if that is less.
	db.log.Preallocate(db.opts.MemtableSize)
	return db.log.Sync()
}

// Sync makes every earlier write durable. Only NoSync writes need it.
func (db *DB) Sync() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.status.checkWritable(); err != nil {
		return err
	}
	if err := db.log.Sync(); err != nil {
		return db.fail(err)
	}
	return nil
}
