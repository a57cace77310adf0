package engine

import (
	"fmt"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

// Put sets the value of key. The write is durable when Put returns, unless
// Options.NoSync is set. An empty or nil value is a value like any other.
func (db *DB) Put(key, value []byte) error {
	return db.write(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete removes key, as durably as Put sets it. The key need not exist.
func (db *DB) Delete(key []byte) error {
	return db.write(record.Write{Kind: record.Delete, Key: key})
}

// write is the path that every change takes.
func (db *DB) write(w record.Write) error {
	if err := checkWrite(w); err != nil {
		return err
	}
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.makeRoom(); err != nil {
		return err
	}

	payload := record.Append(nil, w)
	err := db.log.Append(payload)
	if err == nil && !db.opts.NoSync {
		err = db.log.Sync()
	}
	if err != nil {
		return fmt.Errorf("this write may or may not be there after reopening: %w", db.fail(err))
	}
	db.countHiddenBy(w)
	db.apply(w)
	db.counters.countRecord(payload, w)
	if db.isOversized(db.mem) {
		db.wakeWorkers()
	}
	return nil
}

// apply makes a logged write visible. Recovery uses it too, so the log needs
// no sequence numbers: the order of its records gives them again.
func (db *DB) apply(w record.Write) {
	seq := db.now() + 1
	db.mem.Add(keys.New(w.Key, seq, w.Kind), w.Value)
	db.seq.Store(uint64(seq))
}

// Sync makes every earlier write durable. Only NoSync writes need it.
func (db *DB) Sync() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.writable(); err != nil {
		return err
	}
	if err := db.log.Sync(); err != nil {
		return db.fail(err)
	}
	return nil
}
