package version

import (
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/vfs"
)

// Manifest writes the manifest, which is a log in the format of package wal. Its
// first record lists all tables, and each later record is one edit.
//
// It is not safe for concurrent use. After an error, the only thing left to do with it
// is Close.
type Manifest struct {
	fs   vfs.FS
	path string
	log  *wal.Writer // nil once it is closed

	syncedSize int64
	editsLeft  int // how many more edits may be appended before the next rewrite
}

// CreateManifest replaces any manifest at path by one that describes v.
func CreateManifest(fsys vfs.FS, path string, v *Version) (*Manifest, error) {
	m := &Manifest{fs: fsys, path: path}
	if err := m.rewrite(v); err != nil {
		return nil, err
	}
	return m, nil
}

// Record makes an edit durable. next is the Version that results from the edit.
func (m *Manifest) Record(edit Edit, next *Version) error {
	if m.editsLeft == 0 {
		return m.rewrite(next)
	}
	m.editsLeft--
	if err := m.log.Append(edit.encode()); err != nil {
		return err
	}
	if err := m.log.Sync(); err != nil {
		return err
	}
	m.syncedSize = m.log.Size()

	// Recovery keeps the files of the last two Versions, because it cannot tell whether the
	// last edit was synced; see History. Now that this edit is synced, we add an empty one.
	// The last two Versions are then the same, so recovery can delete the replaced files.
	// It does no harm if the empty edit is lost, so we do not sync it.
	return m.log.Append(Edit{}.encode())
}

// rewrite replaces the manifest by one whose only record lists the tables of v.
// Without that, the manifest would grow for ever.
func (m *Manifest) rewrite(v *Version) error {
	if err := m.Close(); err != nil {
		return err
	}
	everything := Edit{Added: v.Levels, LastSeq: v.LastSeq, Log: v.Log}
	newLog, err := wal.Replace(m.fs, m.path, everything.encode())
	if err != nil {
		return err
	}
	m.log = newLog
	m.syncedSize = newLog.Size()

	// A rewrite takes longer the more tables there are, so we then do it less often.
	const minEdits = 8
	m.editsLeft = minEdits
	for _, tables := range v.Levels {
		m.editsLeft += len(tables)
	}
	return nil
}

// SyncedSize is the length of the manifest's durable part, in bytes.
func (m *Manifest) SyncedSize() int64 { return m.syncedSize }

// Close closes the file, if it is open.
func (m *Manifest) Close() error {
	if m.log == nil {
		return nil
	}
	err := m.log.Close()
	m.log = nil
	return err
}
