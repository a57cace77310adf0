package enginetest

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

var directories = map[string]func(*testing.T, *rig){
	"a directory has one user at a time": func(t *testing.T, r *rig) {
		_, err := r.Open(dir, Options{FS: r.disk})
		require.ErrorIs(t, err, r.ErrInUse)
		r.put("a", "1")
		r.reopen()
	},

	"the real disk is the default": func(t *testing.T, r *rig) {
		path := filepath.Join(t.TempDir(), "new", "db")
		db, err := r.Open(path, Options{})
		require.NoError(t, err)
		require.NoError(t, db.Put([]byte("a"), []byte("1")))
		_, err = r.Open(path, Options{})
		require.ErrorIs(t, err, r.ErrInUse)
		require.NoError(t, db.Close())

		require.NoError(t, r.db.Close())
		r.db, err = r.Open(path, Options{})
		require.NoError(t, err)
		require.Equal(t, "1", r.get("a"))
		require.NoError(t, r.db.Close())
	},

	"a file is not a directory": func(t *testing.T, r *rig) {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, []byte("mine"), 0o600))
		_, err := r.Open(path, Options{})
		require.ErrorContains(t, err, "name a directory")
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, "mine", string(data))
	},

	"removing LOCK lets no second writer in": func(t *testing.T, r *rig) {
		path := t.TempDir()
		db, err := r.Open(path, Options{})
		require.NoError(t, err)
		_ = os.Remove(filepath.Join(path, "LOCK")) // Windows refuses, which is as good
		_, err = r.Open(path, Options{})
		require.ErrorIs(t, err, r.ErrInUse)
		require.NoError(t, db.Close())
	},

	"no database is made among somebody else's files": func(t *testing.T, r *rig) {
		for _, name := range []string{"MANIFEST", "manifest", "STATE", "notes.txt"} {
			path := t.TempDir()
			theirs := filepath.Join(path, name)
			require.NoError(t, os.WriteFile(theirs, []byte("mine"), 0o600))

			_, err := r.Open(path, Options{})
			require.ErrorContains(t, err, name)
			names, err := vfs.OS{}.List(path)
			require.NoError(t, err)
			require.Equal(t, []string{name}, names, "a refusal must leave nothing behind")
			data, err := os.ReadFile(theirs)
			require.NoError(t, err)
			require.Equal(t, "mine", string(data))
		}
	},

	"dotfiles, lost+found and an interrupted start count as empty": func(t *testing.T, r *rig) {
		path := t.TempDir()
		require.NoError(t, os.Mkdir(filepath.Join(path, "lost+found"), 0o700))
		for _, name := range []string{".gitkeep", "LOCK", "STATE.tmp"} {
			require.NoError(t, os.WriteFile(filepath.Join(path, name), nil, 0o600))
		}
		db, err := r.Open(path, Options{})
		require.NoError(t, err)
		require.NoError(t, db.Close())
	},

	"the parent of the directory need not be readable": func(t *testing.T, r *rig) {
		disk := simdisk.New()
		require.NoError(t, disk.Mkdir("home"))
		require.NoError(t, disk.Mkdir("home/mine"))
		disk.SetHook(func(op simdisk.Op) error {
			if op.Path == "home" {
				return fs.ErrPermission // as under mode 0711, for anybody but its owner
			}
			return nil
		})
		db, err := r.Open("home/mine", Options{FS: disk})
		require.NoError(t, err)
		require.NoError(t, db.Close())
	},

	"files that are not ours are left alone": func(t *testing.T, r *rig) {
		names := []string{"notes.txt", "20260101.log", "7.wal", "000001.wal.bak", "draft.tmp"}
		for _, name := range names {
			f, err := r.disk.Create(filepath.Join(dir, name))
			require.NoError(t, err)
			require.NoError(t, f.Close())
		}
		r.put("a", "1")
		r.reopen()
		r.reopen()
		left, err := r.disk.List(dir)
		require.NoError(t, err)
		require.Subset(t, left, names)
	},

	"data without STATE is corrupt, not a new database": func(t *testing.T, r *rig) {
		r.put("a", "1")
		require.NoError(t, r.db.Close())
		require.NoError(t, r.disk.Remove(filepath.Join(dir, "STATE")))
		r.requireRefused("STATE")
	},
}

// requireRefused checks that Open finds corruption, names its place, and
// touches nothing.
func (r *rig) requireRefused(place string) {
	r.t.Helper()
	before := r.files()
	_, err := r.Open(dir, Options{FS: r.disk})
	require.ErrorIs(r.t, err, r.ErrCorrupt)
	require.ErrorContains(r.t, err, place)
	require.Equal(r.t, before, r.files(), "a corrupt directory must stay as it was found")
	require.Zero(r.t, r.disk.OpenFiles())
}

// files returns the content of each file but the lock.
func (r *rig) files() map[string]string {
	r.t.Helper()
	names, err := r.disk.List(dir)
	require.NoError(r.t, err)
	files := map[string]string{}
	for _, name := range names {
		data, err := vfs.ReadFile(r.disk, filepath.Join(dir, name))
		require.NoError(r.t, err)
		files[name] = string(data)
	}
	delete(files, "LOCK")
	return files
}

// newestLog returns the name and content of the log being written.
func (r *rig) newestLog() (name, content string) {
	r.t.Helper()
	for n, data := range r.files() {
		if filepath.Ext(n) == ".wal" && n > name {
			name = n
			content = data
		}
	}
	require.NotEmpty(r.t, name)
	return name, content
}

func (r *rig) edit(name string, edit func([]byte) []byte) {
	r.t.Helper()
	require.NoError(r.t, r.disk.Edit(filepath.Join(dir, name), edit))
}
