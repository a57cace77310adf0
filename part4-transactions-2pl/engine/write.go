package engine

import (
	"context"
	"errors"
	"fmt"

	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// Put sets the value of key. The write is durable when Put returns, unless
// Options.NoSync is set. An empty or nil value is a value like any other.
//
// If a transaction has locked the key, Put waits, up to Options.LockTimeout.
func (db *DB) Put(key, value []byte) error {
	return db.write(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete removes key, as durably as Put sets it. The key need not exist.
func (db *DB) Delete(key []byte) error {
	return db.write(record.Write{Kind: record.Delete, Key: key})
}

func (db *DB) write(w record.Write) error {
	if err := checkWrite(w); err != nil {
		return err
	}
	return db.lockAndCommit(record.Append(nil, w), []record.Write{w}, WriteOptions{})
}

// lockAndCommit is a write outside any transaction. It needs locks all the
// same, or it could change a key that a transaction has read and relies on.
func (db *DB) lockAndCommit(payload []byte, writes []record.Write, o WriteOptions) error {
	if err := db.writable(); err != nil {
		return err
	}
	owner := db.locks.NewOwner(lock.PlainWrite)
	defer db.locks.ReleaseAllLocks(owner)
	if err := db.lockForWrite(owner, lock.InOrder(claimsFor(writes))); err != nil {
		return err
	}
	return db.commit(payload, writes, o)
}

// lockForWrite starts again if it is a deadlock's victim. A plain write has read
// nothing, so it loses nothing by that, and it keeps its age.
func (db *DB) lockForWrite(owner *lock.Owner, claims []lock.Claim) error {
	for {
		err := db.locks.Acquire(context.Background(), owner, claims...)
		if !errors.Is(err, ErrDeadlock) {
			return err
		}
	}
}

// claimsFor returns the locks that the writes need.
func claimsFor(writes []record.Write) []lock.Claim {
	claims := make([]lock.Claim, 0, len(writes))
	for _, w := range writes {
		claims = append(claims, lock.Claim{Key: string(w.Key), Mode: lock.Exclusive})
	}
	return claims
}

// writeGroup is the path that every change takes: append, sync, apply.
func (db *DB) writeGroup(group []*pending) error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.makeRoom(); err != nil {
		return err
	}
	if err := db.logGroup(group); err != nil {
		return fmt.Errorf("this write may or may not be there after reopening: %w", db.fail(err))
	}
	for _, p := range group {
		for _, w := range p.writes {
			db.countHiddenBy(w)
		}
		db.apply(p.writes...)
		db.counters.countRecord(p.payload, p.writes)
	}
	if db.isOversized(db.mem) {
		db.wakeWorkers()
	}
	return nil
}

// logGroup gives each commit a record of its own, and all one write and one sync.
func (db *DB) logGroup(group []*pending) error {
	payloads := make([][]byte, 0, 8)
	sync := false
	for _, p := range group {
		payloads = append(payloads, p.payload)
		sync = sync || p.sync
	}
	if err := db.log.Append(payloads...); err != nil || !sync {
		return err
	}
	db.counters.commitSyncs.Add(1)
	return db.log.Sync()
}

// apply makes logged writes visible, all at once. Recovery uses it too, so the
// log needs no sequence numbers: the order of its records gives them again.
func (db *DB) apply(writes ...record.Write) {
	seq := db.now()
	for _, w := range writes {
		seq++
		db.mem.Add(keys.New(w.Key, seq, w.Kind), w.Value)
	}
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
