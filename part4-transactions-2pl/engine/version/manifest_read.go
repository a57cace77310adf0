package version

import (
	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/vfs"
)

// History is the last two Versions in a manifest.
type History struct {
	Latest *Version
	// Previous is the Version before the last edit. If that edit was never
	// synced, a power cut could still bring this one back.
	Previous *Version
}

// ReadManifest replays a manifest. syncedSize is how many of its bytes the caller
// knows to have been durable.
func ReadManifest(fsys vfs.FS, path string, syncedSize int64) (History, error) {
	// The first record was durable before the file got its name, so any damage to it is
	// corruption. Saying that at least one byte was synced makes Replay report it as such.
	syncedSize = max(syncedSize, 1)

	var edits []Edit
	_, err := wal.Replay(fsys, path, syncedSize, func(r wal.Record) error {
		edit, err := decodeEdit(r.Payload)
		if err != nil {
			return corrupt.At(path, r.Offset, err.Error())
		}
		edits = append(edits, edit)
		return nil
	})
	if err != nil {
		return History{}, err
	}

	latest := applyAll(edits)
	if len(edits) == 1 {
		return History{Latest: latest, Previous: latest}, nil
	}
	allButLast := edits[:len(edits)-1]
	return History{Latest: latest, Previous: applyAll(allButLast)}, nil
}

// applyAll returns the Version that the edits lead to.
//
// Calling Apply for each edit would give the same, but would copy and sort all the
// tables each time. So we first combine the edits into one. That optimisation is
// optional; see BenchmarkReadManifest.
func applyAll(edits []Edit) *Version {
	type placedTable struct {
		level int
		meta  *table.Meta
	}
	live := map[uint64]placedTable{} // by table number

	var combined Edit
	for _, edit := range edits {
		combined.LastSeq = max(combined.LastSeq, edit.LastSeq)
		combined.Log = max(combined.Log, edit.Log)
		for _, number := range edit.Removed {
			delete(live, number)
		}
		for level, tables := range edit.Added {
			for _, t := range tables {
				live[t.Number] = placedTable{level: level, meta: t}
			}
		}
	}
	for _, t := range live {
		combined.Added[t.level] = append(combined.Added[t.level], t.meta)
	}
	empty := &Version{}
	return empty.Apply(combined)
}
