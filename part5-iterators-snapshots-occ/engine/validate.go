package engine

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

var noTables version.Version

// validate gives ErrConflict if anything that was read has a version newer
// than the snapshot at which it was read. The caller holds locks on the reads.
//
// A tombstone is a version like any other. Compactions cannot hide a change,
// since they keep a key's newest version while any snapshot is older.
func (db *DB) validate(reads []lock.Claim, snapshot keys.Seq) error {
	v, err := db.acquireView()
	if err != nil {
		return err
	}
	defer db.releaseView(v)

	// Unless there has been a flush since the snapshot, no table has anything newer.
	recent := v
	if v.version.LastSeq <= snapshot {
		recent.version = &noTables
	}

	var entries iterator.Iterator
	for _, read := range reads {
		if read.Range == nil {
			err = db.validateKey(recent, []byte(read.Key), snapshot)
		} else {
			if entries == nil {
				entries = iterator.Merge(keys.Compare, db.sources(recent)...)
			}
			err = db.validateRange(entries, *read.Range, snapshot)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (db *DB) validateKey(v view, key []byte, snapshot keys.Seq) error {
	newest, err := db.find(v, key, func(Probe) {})
	if err == nil && newest.Found && newest.Entry.Key.Seq() > snapshot {
		return changed(key)
	}
	return err
}

func (db *DB) validateRange(entries iterator.Iterator, r ranges.Range, snapshot keys.Seq) error {
	entries.Seek(keys.At([]byte(r.Lower), keys.Latest))
	var skipper skipper
	for entries.Valid() && r.Contains(string(entries.Key().User)) {
		if entries.Key().Seq() > snapshot {
			return changed(entries.Key().User)
		}
		skipper.towards(entries, beforeAllWrites) // the key's other versions are older still
	}
	return db.readError(entries.Err())
}

func changed(key []byte) error {
	return fmt.Errorf("%w: key %.64q has changed since the transaction began; rolled back, so run it again", ErrConflict, key)
}
