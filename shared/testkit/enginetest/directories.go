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

// Directories checks which directories Open accepts, and that it locks them.
func Directories(t *testing.T, e Engine) {
	run(t, e, "a directory has one user at a time", func(t *testing.T, f *fixture) {
		_, err := f.Open(dbDir, Options{FS: f.disk})
		require.ErrorIs(t, err, f.ErrInUse)

		// The first user is not disturbed, and its Close frees the directory.
		f.put("a", "1")
		f.reopen()
	})

	run(t, e, "ReadOnly makes no database", func(t *testing.T, f *fixture) {
		empty := t.TempDir()
		missing := filepath.Join(empty, "missing")
		for _, dir := range []string{empty, missing} {
			_, err := f.Open(dir, Options{ReadOnly: true})
			require.ErrorIs(t, err, f.ErrNoDatabase, "a ReadOnly Open of %s", dir)
		}

		entries, err := os.ReadDir(empty)
		require.NoError(t, err)
		require.Empty(t, entries)
	})

	run(t, e, "readers share a directory, but not with a writer", func(t *testing.T, f *fixture) {
		reading := Options{FS: f.disk, ReadOnly: true}
		writing := Options{FS: f.disk}

		_, err := f.Open(dbDir, reading)
		require.ErrorIs(t, err, f.ErrInUse, "a writer must keep readers out")
		f.close()

		first, err := f.Open(dbDir, reading)
		require.NoError(t, err)
		second, err := f.Open(dbDir, reading)
		require.NoError(t, err)
		_, err = f.Open(dbDir, writing)
		require.ErrorIs(t, err, f.ErrInUse, "readers must keep a writer out")

		require.NoError(t, first.Close())
		require.NoError(t, second.Close())
	})

	run(t, e, "a directory in use is not judged by its files", func(t *testing.T, f *fixture) {
		// Its user may be changing them, so only the holder of the lock can trust what it sees.
		require.NoError(t, f.disk.Remove(filepath.Join(dbDir, "STATE")))
		_, err := f.Open(dbDir, Options{FS: f.disk})
		require.ErrorIs(t, err, f.ErrInUse)
	})

	run(t, e, "the real disk is the default", func(t *testing.T, f *fixture) {
		dir := filepath.Join(t.TempDir(), "new", "db")
		db, err := f.Open(dir, Options{})
		require.NoError(t, err)
		require.NoError(t, db.Put([]byte("a"), []byte("1")))

		_, err = f.Open(dir, Options{})
		require.ErrorIs(t, err, f.ErrInUse)
		require.NoError(t, db.Close())

		requireOnRealDisk(t, f.Engine, dir, "a", "1")
	})

	run(t, e, "a file is not a directory", func(t *testing.T, f *fixture) {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, []byte("mine"), 0o600))

		_, err := f.Open(path, Options{})
		require.Error(t, err, "Open was given the path of a file")
		requireFileHolds(t, path, "mine")
	})

	run(t, e, "removing LOCK lets no second writer in", func(t *testing.T, f *fixture) {
		dir := t.TempDir()
		db, err := f.Open(dir, Options{})
		require.NoError(t, err)
		_ = os.Remove(filepath.Join(dir, "LOCK")) // Windows refuses, which is as good.

		_, err = f.Open(dir, Options{})
		require.ErrorIs(t, err, f.ErrInUse)
		require.NoError(t, db.Close())
	})

	run(t, e, "no database is made among somebody else's files", func(t *testing.T, f *fixture) {
		for _, name := range []string{"MANIFEST", "manifest", "STATE", "notes.txt"} {
			dir := t.TempDir()
			theirs := filepath.Join(dir, name)
			require.NoError(t, os.WriteFile(theirs, []byte("mine"), 0o600))

			_, err := f.Open(dir, Options{})
			require.ErrorContains(t, err, name, "the error must name the file that is in the way")

			names, err := vfs.OS{}.List(dir)
			require.NoError(t, err)
			require.Equal(t, []string{name}, names, "a refusal must leave nothing behind")
			requireFileHolds(t, theirs, "mine")
		}
	})

	run(t, e, "dotfiles, lost+found and an interrupted start count as empty", func(t *testing.T, f *fixture) {
		dir := t.TempDir()
		require.NoError(t, os.Mkdir(filepath.Join(dir, "lost+found"), 0o700))
		for _, name := range []string{".gitkeep", "LOCK", "STATE.tmp"} {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		}

		db, err := f.Open(dir, Options{})
		require.NoError(t, err)
		require.NoError(t, db.Close())
	})

	run(t, e, "the parent of the directory need not be readable", func(t *testing.T, f *fixture) {
		disk := simdisk.New()
		require.NoError(t, disk.Mkdir("home"))
		require.NoError(t, disk.Mkdir("home/mine"))

		// This is how a directory of mode 0711 treats anybody but its owner.
		disk.SetHook(func(op simdisk.Op) error {
			if op.Path == "home" {
				return fs.ErrPermission
			}
			return nil
		})

		db, err := f.Open("home/mine", Options{FS: disk})
		require.NoError(t, err)
		require.NoError(t, db.Close())
	})

	run(t, e, "files that are not ours are left alone", func(t *testing.T, f *fixture) {
		theirs := []string{"notes.txt", "20260101.log", "7.wal", "000001.wal.bak", "draft.tmp"}
		for _, name := range theirs {
			file, err := f.disk.Create(filepath.Join(dbDir, name))
			require.NoError(t, err)
			require.NoError(t, file.Close())
		}

		f.put("a", "1")
		f.reopen()
		f.reopen()

		names, err := f.disk.List(dbDir)
		require.NoError(t, err)
		require.Subset(t, names, theirs)
	})

	run(t, e, "data without STATE is corrupt, not a new database", func(t *testing.T, f *fixture) {
		f.put("a", "1")
		f.close()

		require.NoError(t, f.disk.Remove(filepath.Join(dbDir, "STATE")))
		f.requireCorrupt("STATE")
	})
}

// requireOnRealDisk opens a database on the real disk, and checks one key's value.
func requireOnRealDisk(t *testing.T, e Engine, dir, key, want string) {
	t.Helper()
	db, err := e.Open(dir, Options{})
	require.NoError(t, err)

	got, err := db.Get([]byte(key))
	require.NoError(t, err)
	require.Equal(t, want, string(got), "the value of %q in %s", key, dir)
	require.NoError(t, db.Close())
}

func requireFileHolds(t *testing.T, path, want string) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(data))
}
