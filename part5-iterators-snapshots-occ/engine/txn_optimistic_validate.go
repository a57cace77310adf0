package engine

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// validate returns ErrConflict if any key or range that was read has a version
// newer than the transaction's snapshot. The caller holds locks on all the reads.
//
// A tombstone is a version like any other, so a delete counts as a change. No
// compaction can erase the evidence: it keeps a key's newest version, even a
// tombstone, for as long as an older snapshot exists.
func (db *DB) validate(reads []lock.Claim, snapshotSeq keys.Seq) error {
	present, err := db.tree.acquireView()
	if err != nil {
		return err
	}
	defer db.releaseView(present)
	view := withoutTablesIfAllOlder(present, snapshotSeq)

	var scanned []ranges.Range
	for _, read := range reads {
		if read.Range != nil {
			scanned = append(scanned, *read.Range)
			continue
		}
		if err := db.validateKey(view, []byte(read.Key), snapshotSeq); err != nil {
			return err
		}
	}
	return db.validateRanges(view, scanned, snapshotSeq)
}

// withoutTablesIfAllOlder returns the view without its tables, if nothing newer than the
// snapshot has been flushed. Any change must then be in a memtable, so validation need read
// no file. This is an optimisation; see BenchmarkValidate.
func withoutTablesIfAllOlder(view readView, snapshotSeq keys.Seq) readView {
	if view.version.LastSeq <= snapshotSeq {
		view.version = noTables
	}
	return view
}

var noTables = &version.Version{}

// validateKey returns keyChangedError if the key's newest version in view is newer than the snapshot.
func (db *DB) validateKey(view readView, key []byte, snapshotSeq keys.Seq) error {
	newest, err := db.find(view, key, ignoreProbe)
	if err != nil {
		return err
	}
	if newest.Found && newest.Entry.Key.Seq() > snapshotSeq {
		return keyChangedError(key)
	}
	return nil
}

// validateRanges validates each range. One merge can serve them all.
func (db *DB) validateRanges(view readView, scanned []ranges.Range, snapshotSeq keys.Seq) error {
	if len(scanned) == 0 {
		return nil
	}
	entries := iterator.Merge(keys.Compare, db.sources(view)...)
	for _, r := range scanned {
		if err := db.validateRange(entries, r, snapshotSeq); err != nil {
			return err
		}
	}
	return nil
}

// validateRange looks at every key that is in the range now. That includes keys
// which have been inserted since the snapshot, so it catches phantoms.
func (db *DB) validateRange(entries iterator.Iterator, r ranges.Range, snapshotSeq keys.Seq) error {
	var skipper versionSkipper
	entries.Seek(keys.At([]byte(r.Lower), keys.Latest))
	for entries.Valid() {
		key := entries.Key()
		if !r.Contains(string(key.User)) {
			break
		}
		if key.Seq() > snapshotSeq {
			return keyChangedError(key.User)
		}
		// This key's other versions are older still, so the skipper may jump over them.
		skipper.stepTowardsNextKey(entries)
	}
	return db.status.readError(entries.Err())
}

// keyChangedError returns the ErrConflict for a key that has failed validation.
func keyChangedError(key []byte) error {
	return fmt.Errorf("%w: key %.64q has changed since the transaction began; rolled back, so run it again", ErrConflict, key)
}
