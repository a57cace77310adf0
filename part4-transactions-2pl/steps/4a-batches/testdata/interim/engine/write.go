package engine

import "example.com/terrace/part4-transactions-2pl/engine/record"

// Put sets the value of key. The write is durable when Put returns, unless
// Options.NoSync is set. An empty or nil value is a value like any other.
func (db *DB) Put(key, value []byte) error {
	return db.write(record.Write{Kind: record.Put, Key: key, Value: value})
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
	return db.log.Sync()
}
