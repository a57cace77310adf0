package enginetest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

var readOnly = map[string]func(*testing.T, *rig){
	"ReadOnly reads a closed database and writes nothing": func(t *testing.T, r *rig) {
		r.put("a", "1")
		require.NoError(t, r.db.Close())
		r.openOnReadOnlyDisk()
		require.Equal(t, "1", r.get("a"))
		require.NoError(t, r.db.Close())
	},

	"ReadOnly reads a crashed database and writes nothing": func(t *testing.T, r *rig) {
		r.put("a", "1")
		r.reopen()
		r.put("b", "2")
		r.put("torn", "value")
		r.powerOff(killed)
		name, _ := r.newestLog()
		r.edit(name, func(data []byte) []byte { return data[:len(data)-3] })

		r.openOnReadOnlyDisk()
		require.Equal(t, []string{"1", "2", absent}, []string{r.get("a"), r.get("b"), r.get("torn")})
		require.NoError(t, r.db.Close())
	},

	"ReadOnly refuses every write": func(t *testing.T, r *rig) {
		r.put("a", "1")
		require.NoError(t, r.db.Close())
		r.openOnReadOnlyDisk()
		require.ErrorIs(t, r.db.Put([]byte("a"), []byte("2")), r.ErrReadOnly)
		require.ErrorIs(t, r.db.Delete([]byte("a")), r.ErrReadOnly)
		require.ErrorIs(t, r.db.Sync(), r.ErrReadOnly)
		require.Equal(t, "1", r.get("a"))
	},

	"ReadOnly makes no database": func(t *testing.T, r *rig) {
		empty := t.TempDir()
		for _, path := range []string{empty, filepath.Join(empty, "missing")} {
			_, err := r.Open(path, Options{ReadOnly: true})
			require.ErrorContains(t, err, "there is no database here")
		}
		entries, err := os.ReadDir(empty)
		require.NoError(t, err)
		require.Empty(t, entries)
	},

	"readers share a directory, but not with a writer": func(t *testing.T, r *rig) {
		reading := Options{FS: r.disk, ReadOnly: true}
		_, err := r.Open(dir, reading)
		require.ErrorIs(t, err, r.ErrInUse)
		require.NoError(t, r.db.Close())

		first, err := r.Open(dir, reading)
		require.NoError(t, err)
		second, err := r.Open(dir, reading)
		require.NoError(t, err)
		_, err = r.Open(dir, Options{FS: r.disk})
		require.ErrorIs(t, err, r.ErrInUse)
		require.NoError(t, errors.Join(first.Close(), second.Close()))
	},

	"ReadOnly works on an FS that has no shared lock": func(t *testing.T, r *rig) {
		r.put("a", "1")
		require.NoError(t, r.db.Close())
		plain := struct{ vfs.FS }{r.disk}
		db, err := r.Open(dir, Options{FS: plain, ReadOnly: true})
		require.NoError(t, err)
		r.db = db
		require.Equal(t, "1", r.get("a"))
	},
}

// openOnReadOnlyDisk opens the database ReadOnly. From then on, any try to
// change the disk fails the test.
func (r *rig) openOnReadOnlyDisk() {
	r.t.Helper()
	r.disk.SetHook(func(op simdisk.Op) error {
		if !op.OnlyReads() {
			r.t.Errorf("a ReadOnly database must not touch the disk, and it tried: %v", op)
		}
		return nil
	})
	db, err := r.Open(dir, Options{FS: r.disk, ReadOnly: true})
	require.NoError(r.t, err)
	r.db = db
}
