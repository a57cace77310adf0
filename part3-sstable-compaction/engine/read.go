package engine

import (
	"bytes"

	"example.com/terrace/part3-sstable-compaction/engine/table"
)

// Get returns the value of key, or ErrNotFound. The caller owns the result.
func (db *DB) Get(key []byte) ([]byte, error) {
	v, err := db.acquireView()
	if err != nil {
		return nil, err
	}
	defer db.releaseView(v)
	return db.get(v, key)
}

func (db *DB) get(v view, key []byte) ([]byte, error) {
	db.counters.gets.Add(1)
	reachedTables := false
	result, err := db.find(v, key, func(p Probe) {
		db.counters.countProbe(p)
		reachedTables = reachedTables || p.Table != nil
	})
	if err != nil {
		return nil, err
	}
	if reachedTables {
		db.noteReadOfL0(v)
	}
	if !result.Found || result.Entry.Key.IsTombstone() {
		return nil, ErrNotFound
	}
	return bytes.Clone(result.Entry.Value), nil
}

// Probe is one place in which a read looked, and what it found there.
type Probe struct {
	Immutable bool        // the place is the immutable memtable,
	Table     *table.Meta // or this table, or else the memtable
	Level     int
	table.Lookup
}

// find returns the newest version of key in the view, which may be a
// tombstone. It tries the places from newest to oldest, and tells note of each.
func (db *DB) find(v view, key []byte, note func(Probe)) (result table.Lookup, err error) {
	if err := checkKey(key); err != nil {
		return result, err
	}
	for _, mem := range v.memtables() {
		result.Entry, result.Found = mem.Get(key, v.moment)
		note(Probe{Immutable: mem == v.imm, Lookup: result})
		if result.Found {
			return result, nil
		}
	}
	for level, meta := range v.version.Covering(key) {
		reader, err := db.tables.Reader(meta)
		if err == nil {
			result, err = reader.Get(key, v.moment)
		}
		if err != nil {
			return result, db.readError(err)
		}
		note(Probe{Table: meta, Level: level, Lookup: result})
		if result.Found {
			break
		}
	}
	return result, nil
}

// readError gives ErrClosed for a read that Close has cut short.
func (db *DB) readError(err error) error {
	if err != nil && db.closed.Load() {
		return ErrClosed
	}
	return err
}
