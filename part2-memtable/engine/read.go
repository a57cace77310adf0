package engine

import "bytes"

// Get returns the value of key, or ErrNotFound. The caller owns the result.
func (db *DB) Get(key []byte) ([]byte, error) {
	if db.closed.Load() {
		return nil, ErrClosed
	}
	if err := checkKey(key); err != nil {
		return nil, err
	}
	entry, found := db.mem.Get(key, db.now())
	if !found || entry.Key.IsTombstone() {
		return nil, ErrNotFound
	}
	return bytes.Clone(entry.Value), nil
}
