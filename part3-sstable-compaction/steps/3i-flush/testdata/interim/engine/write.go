package engine

import (
	"fmt"

	"example.com/terrace/part3-sstable-compaction/engine/record"
)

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
	if err := db.makeRoom(); err != nil {
		return err
	}

	payload := record.Append(nil, w)
	if err := db.writeToLog(payload); err != nil {
		failure := db.fail(err)
		return fmt.Errorf("this write may or may not be there after reopening: %w", failure)
	}
	db.tree.apply(w)
	db.counters.countRecord(payload, w)
	return nil
}
