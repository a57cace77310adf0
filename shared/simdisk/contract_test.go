package simdisk_test

import (
	"io"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

func create(t *testing.T, fsys vfs.FS, path, text string) vfs.Writer {
	t.Helper()
	w, err := fsys.Create(path)
	require.NoError(t, err)
	write(t, w, text)
	return w
}

func write(t *testing.T, w io.Writer, text string) {
	t.Helper()
	_, err := io.WriteString(w, text)
	require.NoError(t, err)
}

func content(t *testing.T, fsys vfs.FS, path string) string {
	t.Helper()
	data, err := vfs.ReadFile(fsys, path)
	require.NoError(t, err)
	return string(data)
}

func list(t *testing.T, fsys vfs.FS, dir string) []string {
	t.Helper()
	names, err := fsys.List(dir)
	require.NoError(t, err)
	return names
}

// The contract holds the simulated disk to the real one: each case runs on both.
var contract = map[string]func(t *testing.T, fsys vfs.FS, in func(string) string){
	"unsynced bytes can be read": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		w := create(t, fsys, in("a"), "hello")
		require.Equal(t, "hello", content(t, fsys, in("a")))
		require.NoError(t, w.Sync())
		require.NoError(t, w.Close())
	},
	"Create refuses a name that is taken": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		require.NoError(t, create(t, fsys, in("a"), "old").Close())
		_, err := fsys.Create(in("a"))
		require.ErrorIs(t, err, fs.ErrExist)
		require.Equal(t, "old", content(t, fsys, in("a")))
	},
	"Append writes at the end": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		require.NoError(t, create(t, fsys, in("a"), "one").Close())
		w, err := fsys.Append(in("a"))
		require.NoError(t, err)
		_, err = io.WriteString(w, "two")
		require.NoError(t, err)
		require.NoError(t, w.Close())
		require.Equal(t, "onetwo", content(t, fsys, in("a")))
	},
	"Write goes on over preallocated zeros": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		require.NoError(t, create(t, fsys, in("a"), "abc").Close())
		appender, err := fsys.Append(in("a"))
		require.NoError(t, err)
		w := appender.(vfs.Preallocator)

		require.NoError(t, w.Preallocate(8))
		require.NoError(t, w.Preallocate(2), "a smaller size must change nothing")
		write(t, w, "de")
		require.Equal(t, "abcde\x00\x00\x00", content(t, fsys, in("a")))

		require.NoError(t, w.Trim())
		require.Equal(t, "abcde", content(t, fsys, in("a")))

		require.NoError(t, w.Preallocate(6))
		write(t, w, "fgh")
		require.Equal(t, "abcdefgh", content(t, fsys, in("a")), "a write may run past the zeros")
		require.NoError(t, w.Close())
	},
	"a read past the end is short": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		require.NoError(t, create(t, fsys, in("a"), "abc").Close())
		r, err := fsys.Open(in("a"))
		require.NoError(t, err)
		defer r.Close()
		require.EqualValues(t, 3, r.Size())
		for offset, want := range map[int64]int{1: 2, 3: 0, 9: 0} {
			n, err := r.ReadAt(make([]byte, 4), offset)
			require.Equal(t, io.EOF, err)
			require.Equal(t, want, n)
		}
	},
	"a closed file is of no use": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		w := create(t, fsys, in("a"), "x")
		require.NoError(t, w.Close())
		_, err := w.Write([]byte("y"))
		require.ErrorIs(t, err, fs.ErrClosed)
		require.ErrorIs(t, w.Sync(), fs.ErrClosed)
		require.ErrorIs(t, w.Close(), fs.ErrClosed)
	},
	"Rename replaces and Remove removes": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		for _, name := range []string{"d", "c", "b", "a"} {
			require.NoError(t, create(t, fsys, in(name), name).Close())
		}
		require.NoError(t, fsys.Rename(in("a"), in("b")))
		require.NoError(t, fsys.Remove(in("c")))
		require.NoError(t, fsys.SyncDir(in(".")))
		require.Equal(t, []string{"b", "d"}, list(t, fsys, in(".")))
		require.Equal(t, "a", content(t, fsys, in("b")))
	},
	"what is missing does not exist": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		_, open := fsys.Open(in("x"))
		_, appendTo := fsys.Append(in("x"))
		_, listing := fsys.List(in("x"))
		_, inside := fsys.Create(in("x/y"))
		require.ErrorIs(t, fsys.SyncDir(in("x")), fs.ErrNotExist)
		for _, err := range []error{open, appendTo, listing, inside, fsys.Remove(in("x")), fsys.Rename(in("x"), in("y")), fsys.Mkdir(in("x/y"))} {
			require.ErrorIs(t, err, fs.ErrNotExist)
		}
	},
	"directories and files are told apart": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		require.NoError(t, fsys.Mkdir(in("d")))
		require.ErrorIs(t, fsys.Mkdir(in("d")), fs.ErrExist)
		require.Empty(t, list(t, fsys, in("d")))
		require.NoError(t, create(t, fsys, in("f"), "").Close())
		_, err := fsys.List(in("f"))
		require.Error(t, err)
		require.NotErrorIs(t, err, fs.ErrNotExist, "the file does exist")
	},
	"readers share a directory, and keep a writer out": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		writer, err := vfs.OpenDir(fsys, in("."), false)
		require.NoError(t, err)
		_, err = vfs.OpenDir(fsys, in("."), true)
		require.ErrorIs(t, err, vfs.ErrLocked)
		require.NoError(t, writer.Close())

		first, err := vfs.OpenDir(fsys, in("."), true)
		require.NoError(t, err)
		second, err := vfs.OpenDir(fsys, in("."), true)
		require.NoError(t, err)
		require.NoError(t, first.Close())
		_, err = vfs.OpenDir(fsys, in("."), false)
		require.ErrorIs(t, err, vfs.ErrLocked)
		require.NoError(t, second.Close())
	},
	"a reader creates no lock file": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		reader, err := vfs.OpenDir(fsys, in("."), true)
		require.NoError(t, err)
		require.Empty(t, list(t, fsys, in(".")))
		require.NoError(t, reader.Close())
	},
	"a lock keeps out its own process": func(t *testing.T, fsys vfs.FS, in func(string) string) {
		for range 2 {
			lock, err := fsys.Lock(in("LOCK"))
			require.NoError(t, err)
			_, err = fsys.Lock(in("LOCK"))
			require.ErrorIs(t, err, vfs.ErrLocked)
			require.NoError(t, lock.Close())
		}
	},
}

func TestBothDisksKeepTheContract(t *testing.T) {
	for name, test := range contract {
		t.Run("real/"+name, func(t *testing.T) {
			dir := t.TempDir()
			test(t, vfs.OS{}, func(name string) string { return filepath.Join(dir, name) })
		})
		t.Run("simulated/"+name, func(t *testing.T) {
			disk := simdisk.New()
			test(t, disk, filepath.Clean)
			require.Zero(t, disk.OpenFiles())
		})
	}
}
