package engine

import "bytes"

// get returns the value that key has in a view.
func (db *DB) get(view readView, key []byte) ([]byte, error) {
	db.counters.gets.Add(1)
	db.trace.reading(key, view.readSeq)
	lastProbe, err := db.find(view, key, db.noteProbe)
	if err != nil {
		return nil, err
	}
	if !lastProbe.Found || lastProbe.Entry.Key.IsTombstone() {
		return nil, ErrNotFound
	}
	return bytes.Clone(lastProbe.Entry.Value), nil
}
