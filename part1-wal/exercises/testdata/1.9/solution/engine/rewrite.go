package engine

import (
	"maps"
	"slices"

	"example.com/terrace/part1-wal/engine/record"
	"example.com/terrace/part1-wal/engine/wal"
)

// RewriteLog replaces the log by one that holds a PUT for each live key, and
// nothing else. If it fails, the DB takes no more writes.
func (db *DB) RewriteLog() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.status.checkWritable(); err != nil {
		return err
	}
	if err := db.replaceLog(db.livePayloads()); err != nil {
		return db.fail(err)
	}
	return nil
}

// livePayloads encodes a PUT for each live key, in key order.
func (db *DB) livePayloads() [][]byte {
	var payloads [][]byte
	for _, key := range slices.Sorted(maps.Keys(db.data)) {
		put := record.Write{Kind: record.Put, Key: []byte(key), Value: db.data[key]}
		payloads = append(payloads, record.Append(nil, put))
	}
	return payloads
}

// replaceLog replaces the log by one that has a record for each payload.
func (db *DB) replaceLog(payloads [][]byte) error {
	// The log is about to shrink. If STATE still had its old size after a crash,
	// recovery would take the shorter log for a corrupt one.
	if err := db.dir.writeState(nil); err != nil {
		return err
	}

	// We forget the old log, so that DB.Close does not close it a second time.
	oldLog := db.log
	db.log = nil
	if err := oldLog.Close(); err != nil {
		return err
	}

	path := db.dir.pathOf(db.logName())
	newLog, err := wal.Rewrite(db.dir.fs, path, payloads)
	if err != nil {
		return err
	}
	db.log = newLog
	return db.saveState()
}
