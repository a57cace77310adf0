package engine

import (
	"example.com/terrace/part2-memtable/engine/record"
	"example.com/terrace/part2-memtable/engine/wal"
)

// LogRecord is one record of the log: its bytes, and what they mean.
type LogRecord struct {
	wal.Record
	Write record.Write
}

// InspectLog reads the log back from the disk, calls visit with each record,
// oldest first, and returns the file's name. Writers wait meanwhile, so visit
// must not use the DB.
func (db *DB) InspectLog(visit func(LogRecord)) (name string, err error) {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.status.checkOpen(); err != nil {
		return "", err
	}
	name = db.logName()
	const syncedSize = 0 // We are only looking, so we make no claim about what is durable.
	_, err = wal.Replay(db.dir.fs, db.dir.pathOf(name), syncedSize, func(r wal.Record) error {
		w, err := record.Decode(r.Payload)
		if err != nil {
			return err
		}
		visit(LogRecord{Record: r, Write: w})
		return nil
	})
	return name, err
}
