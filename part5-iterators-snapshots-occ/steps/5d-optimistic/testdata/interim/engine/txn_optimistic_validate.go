package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

// validate returns ErrConflict if any key that was read has a version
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

	for _, read := range reads {
		if err := db.validateKey(view, []byte(read.Key), snapshotSeq); err != nil {
			return err
		}
	}
	return nil
}
