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
	db.mu.Lock()
	defer db.mu.Unlock()
	if err := db.writable(); err != nil {
		return err
	}
	var payloads [][]byte
	for _, key := range slices.Sorted(maps.Keys(db.data)) {
		payloads = append(payloads, record.Append(nil, record.Write{Kind: record.Put, Key: []byte(key), Value: db.data[key]}))
	}

	err := db.log.Close()
	if db.log = nil; err == nil {
		db.log, err = wal.Rewrite(db.opts.FS, db.path(logName), payloads)
	}
	if err != nil {
		return db.fail(err)
	}
	return nil
}
