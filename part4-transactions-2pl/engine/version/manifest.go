package version

import (
	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/vfs"
)

// Manifest writes edits to a log in part 1's format. Its first record lists
// all tables; the others are the edits since. It is not safe for concurrent use.
type Manifest struct {
	fs     vfs.FS
	path   string
	log    *wal.Writer
	synced int64
	spare  int // edits to go until the next rewrite
}

// History is the last two versions in a manifest.
type History struct {
	Latest *Version
	// Previous is the version before the last edit. If that edit was never
	// synced, a power cut could still bring this one back.
	Previous *Version
}

// ReadManifest replays a manifest, of which synced bytes are known to have
// been durable.
func ReadManifest(fsys vfs.FS, path string, synced int64) (History, error) {
	var edits []Edit
	// The first record was durable before the file got its name.
	_, err := wal.Replay(fsys, path, max(synced, 1), func(r wal.Record) error {
		edit, ok := decodeEdit(r.Payload)
		if !ok {
			return corrupt.At(path, r.Offset, "malformed edit")
		}
		edits = append(edits, edit)
		return nil
	})
	if err != nil {
		return History{}, err
	}
	allButLast := edits[:max(1, len(edits)-1)]
	return History{Latest: addUp(edits), Previous: addUp(allButLast)}, nil
}

// addUp returns the version that the edits lead to. Applying them one by one
// would give the same, but would sort all the tables each time.
func addUp(edits []Edit) *Version {
	type placed struct {
		level int
		meta  *table.Meta
	}
	var sum Edit
	live := map[uint64]placed{}
	for _, edit := range edits {
		sum.LastSeq = max(sum.LastSeq, edit.LastSeq)
		sum.Log = max(sum.Log, edit.Log)
		for _, number := range edit.Removed {
			delete(live, number)
		}
		for level, tables := range edit.Added {
			for _, t := range tables {
				live[t.Number] = placed{level, t}
			}
		}
	}
	for _, t := range live {
		sum.Added[t.level] = append(sum.Added[t.level], t.meta)
	}
	return new(Version).Apply(sum)
}

// CreateManifest replaces any manifest at path by one that describes v.
func CreateManifest(fsys vfs.FS, path string, v *Version) (*Manifest, error) {
	m := &Manifest{fs: fsys, path: path}
	return m, m.rewrite(v)
}

// Record makes the step to the next version durable.
func (m *Manifest) Record(edit Edit, next *Version) error {
	if m.spare == 0 {
		return m.rewrite(next)
	}
	m.spare--
	if err := m.log.Append(edit.encode()); err != nil {
		return err
	}
	if err := m.log.Sync(); err != nil {
		return err
	}
	m.synced = m.log.Size()
	// An empty edit needs no sync. If the next Open finds it, it knows that the
	// real one before it is durable, and can delete what that one replaced.
	return m.log.Append(Edit{}.encode())
}

// rewrite starts the manifest afresh, or it would grow without end. That takes
// longer the more tables there are, so it then happens less often.
func (m *Manifest) rewrite(v *Version) (err error) {
	if err := m.Close(); err != nil {
		return err
	}
	m.spare = 8
	for _, tables := range v.Levels {
		m.spare += len(tables)
	}
	m.log, err = wal.Create(m.fs, m.path, Edit{Added: v.Levels, LastSeq: v.LastSeq, Log: v.Log}.encode())
	if err != nil {
		return err
	}
	m.synced = m.log.Size()
	return nil
}

// Size is the length of the manifest's durable part, in bytes.
func (m *Manifest) Size() int64 { return m.synced }

// Close closes the file, if it is open.
func (m *Manifest) Close() error {
	if m.log == nil {
		return nil
	}
	log := m.log
	m.log = nil
	return log.Close()
}
