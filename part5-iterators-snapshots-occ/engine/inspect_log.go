package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
)

// LogRecord is one record of the log: its bytes, and what they mean.
type LogRecord struct {
	wal.Record
	Writes []record.Write
}

// InspectLog reads the log back from the disk, calls visit with each record,
// oldest first, and returns the file's name. Writers wait meanwhile, so visit
// must not use the DB.
func (db *DB) InspectLog(visit func(LogRecord)) (name string, err error) {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if db.closed.Load() {
		return "", ErrClosed
	}
	logName := filename.Log(db.logNumber)
	_, err = wal.Replay(db.opts.FS, db.path(logName), 0, func(r wal.Record) error {
		decoded, err := record.DecodeAll(r.Payload)
		if err == nil {
			visit(LogRecord{r, decoded})
		}
		return err
	})
	return logName, err
}
