package engine

import (
	"maps"
	"slices"

	"example.com/terrace/part1-wal/engine/record"
	"example.com/terrace/part1-wal/engine/state"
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

	if err := db.replaceLog(payloads); err != nil {
		return db.fail(err)
	}
	return nil
}

func (db *DB) replaceLog(payloads [][]byte) error {
	// The log is about to shrink, so the length that STATE vouches for must go.
	err := state.Write(db.opts.FS, db.dir, state.State{Part: part})
	if err != nil {
		return err
	}
	err = db.log.Close()
	db.log = nil
	if err != nil {
		return err
	}
	db.log, err = wal.Rewrite(db.opts.FS, db.path(logName), payloads)
	if err != nil {
		return err
	}
	return db.seal()
}
