package engine

import "bytes"

// Get returns the value of key, or ErrNotFound. The caller owns the result.
func (db *DB) Get(key []byte) ([]byte, error) {
	if err := db.status.checkOpen(); err != nil {
		return nil, err
	}
	if err := checkKey(key); err != nil {
		return nil, err
	}
	db.writeMu.Lock()
	defer db.writeMu.Unlock()
	readSeq := db.readSeq()
	entry, found := db.mem.Get(key, readSeq)
	db.trace.searched(key, readSeq, entry, found)
	if !found || entry.Key.IsTombstone() {
		return nil, ErrNotFound
	}
	return bytes.Clone(entry.Value), nil
}
