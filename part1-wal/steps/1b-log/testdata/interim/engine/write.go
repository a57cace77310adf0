package engine

import "example.com/terrace/part1-wal/engine/record"

// write is the path that every change takes: to the log, and then to memory.
func (db *DB) write(w record.Write) error {
	if err := checkWrite(w); err != nil {
		return err
	}
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.status.checkWritable(); err != nil {
		return err
	}

	payload := record.Append(nil, w)
	if err := db.writeToLog(payload); err != nil {
		return err
	}
	db.apply(w)
	return nil
}

// Sync makes every earlier write durable. Only NoSync writes need it.
func (db *DB) Sync() error {
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	if err := db.status.checkWritable(); err != nil {
		return err
	}
	return db.log.Sync()
}
