package commands

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/view"
)

func init() {
	registerStructure(structure{
		syntax:   "INSPECT VERSIONS [key]",
		help:     "stored versions, and which snapshot reads which",
		details:  "Try PUT a 1, S1: SNAPSHOT, PUT a 2 and PUT a 3.",
		inMemory: (*Session).inspectVersions,
	})
}

func (s *Session) inspectVersions(call *shell.Call) ([]view.View, error) {
	published, _, err := s.DB.InspectMemtable()
	if err != nil {
		return nil, err
	}
	versions := view.Versions{Published: uint64(published), Snapshots: s.snapshots()}

	lower := call.Arg(0)
	var upper []byte
	if lower != nil {
		upper = append(bytes.Clone(lower), 0) // No key lies between these two.
	}
	err = s.DB.InspectVersions(lower, upper, func(stored engine.StoredVersion) {
		v := versionOf(stored)
		isNewKey := len(versions.Keys) == 0 || !bytes.Equal(versions.Keys[len(versions.Keys)-1].Key, v.Key)
		if isNewKey {
			versions.Keys = append(versions.Keys, view.History{Key: v.Key})
		}
		history := &versions.Keys[len(versions.Keys)-1]
		history.Versions = append(history.Versions, v)
	})
	return []view.View{versions}, err
}

func versionOf(stored engine.StoredVersion) view.Version {
	// Of a level's tables, only one can have the key.
	source := stored.Source
	source.Tables = source.Tables.Overlapping(stored.Key.User, stored.Key.User)
	return view.Version{Entry: entryOrOwnWrite(stored.Entry, false), Place: sourceOf(source).Place, Kept: stored.Kept}
}

// A snapshotReader is a transaction that reads from a snapshot.
type snapshotReader interface {
	SnapshotSeq() keys.Seq
}

// snapshots lists the labels that read from a snapshot, oldest first.
func (s *Session) snapshots() []view.Snapshot {
	var list []view.Snapshot
	for label, txn := range s.txns {
		switch txn := txn.(type) {
		case snapshot:
			list = append(list, view.Snapshot{Name: label, Seq: uint64(txn.Seq())})
		case snapshotReader:
			list = append(list, view.Snapshot{Name: label, Seq: uint64(txn.SnapshotSeq())})
		}
	}
	slices.SortFunc(list, func(a, b view.Snapshot) int {
		return cmp.Or(cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.Name, b.Name))
	})
	return list
}
