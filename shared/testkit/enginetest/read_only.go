package enginetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// ReadOnly checks Options.ReadOnly.
func ReadOnly(t *testing.T, e Engine) {
	run(t, e, "ReadOnly reads a closed database and writes nothing", func(_ *testing.T, f *fixture) {
		f.put("a", "1")
		f.close()

		f.openOnReadOnlyDisk()
		f.requireValue("a", "1")
		f.close()
	})

	run(t, e, "ReadOnly reads a crashed database and writes nothing", func(_ *testing.T, f *fixture) {
		f.put("a", "1")
		f.reopen()
		f.put("b", "2")
		f.put("torn", "value")
		f.crash(processKill)
		f.cutTail(f.newestWAL(), 3)

		f.openOnReadOnlyDisk()
		f.requireValue("a", "1")
		f.requireValue("b", "2")
		f.requireValue("torn", absent)
		f.close()
	})

	run(t, e, "ReadOnly refuses every write", func(t *testing.T, f *fixture) {
		f.put("a", "1")
		f.close()

		f.openOnReadOnlyDisk()
		require.ErrorIs(t, f.db.Put([]byte("a"), []byte("2")), f.ErrReadOnly)
		require.ErrorIs(t, f.db.Delete([]byte("a")), f.ErrReadOnly)
		require.ErrorIs(t, f.db.Sync(), f.ErrReadOnly)
		f.requireValue("a", "1")
	})

	run(t, e, "ReadOnly works on an FS that has no shared lock", func(t *testing.T, f *fixture) {
		f.put("a", "1")
		f.close()

		db, err := f.Open(dbDir, Options{FS: plainFS{f.disk}, ReadOnly: true})
		require.NoError(t, err)
		f.db = db
		f.requireValue("a", "1")
	})
}

// A plainFS hides every method of a file system that is not part of vfs.FS.
type plainFS struct {
	vfs.FS
}

// openOnReadOnlyDisk opens the database ReadOnly. From then on, any try to
// change the disk fails the test.
func (f *fixture) openOnReadOnlyDisk() {
	f.t.Helper()
	f.disk.SetHook(func(op simdisk.Op) error {
		if !op.OnlyReads() {
			f.t.Errorf("a ReadOnly database must not touch the disk, and it tried: %v", op)
		}
		return nil
	})

	db, err := f.Open(dbDir, Options{FS: f.disk, ReadOnly: true})
	require.NoError(f.t, err)
	f.db = db
}
