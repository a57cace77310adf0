package simdisk_test

import (
	"io"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// These name the last argument of vfs.OpenDir.
const (
	asReader = true
	asWriter = false
)

// onBothDisks holds the simulated disk to the real one: each test in this file
// runs on both, starting in an empty directory.
func onBothDisks(t *testing.T, test func(t *testing.T, fsys vfs.FS)) {
	t.Run("real", func(t *testing.T) {
		t.Chdir(t.TempDir())
		test(t, vfs.OS{})
	})
	t.Run("simulated", func(t *testing.T) {
		disk := simdisk.New()
		test(t, disk)
		require.Zero(t, disk.OpenFiles(), "the test must close all that it opens")
	})
}

func TestUnsyncedBytesCanBeRead(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		w := create(t, fsys, "a", "hello")
		require.Equal(t, "hello", content(t, fsys, "a"))
		require.NoError(t, w.Sync())
		require.NoError(t, w.Close())
	})
}

func TestCreateRefusesANameThatIsTaken(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		createAndClose(t, fsys, "a", "old")

		_, err := fsys.Create("a")
		require.ErrorIs(t, err, fs.ErrExist)
		require.Equal(t, "old", content(t, fsys, "a"))
	})
}

func TestAppendWritesAtTheEnd(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		createAndClose(t, fsys, "a", "one")

		w, err := fsys.Append("a")
		require.NoError(t, err)
		write(t, w, "two")
		require.NoError(t, w.Close())
		require.Equal(t, "onetwo", content(t, fsys, "a"))
	})
}

func TestWriteGoesOnOverPreallocatedZeros(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		createAndClose(t, fsys, "a", "abc")
		appender, err := fsys.Append("a")
		require.NoError(t, err)
		w := appender.(vfs.Preallocator)

		require.NoError(t, w.Preallocate(8))
		require.NoError(t, w.Preallocate(2), "a smaller size must change nothing")
		write(t, w, "de")
		require.Equal(t, "abcde\x00\x00\x00", content(t, fsys, "a"))

		require.NoError(t, w.Trim())
		require.Equal(t, "abcde", content(t, fsys, "a"))

		require.NoError(t, w.Preallocate(6))
		write(t, w, "fgh")
		require.Equal(t, "abcdefgh", content(t, fsys, "a"), "a write may run past the zeros")
		require.NoError(t, w.Close())
	})
}

func TestAppendStartsAfterZerosThatWereNotTrimmed(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		first := create(t, fsys, "a", "ab").(vfs.Preallocator)
		require.NoError(t, first.Preallocate(4))
		require.NoError(t, first.Close())

		second, err := fsys.Append("a")
		require.NoError(t, err)
		write(t, second, "cd")
		require.NoError(t, second.Close())
		require.Equal(t, "ab\x00\x00cd", content(t, fsys, "a"))
	})
}

func TestAReadPastTheEndIsShort(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		createAndClose(t, fsys, "a", "abc")
		r, err := fsys.Open("a")
		require.NoError(t, err)
		defer r.Close()
		require.EqualValues(t, 3, r.Size())

		reads := []struct {
			offset int64
			want   string
		}{
			{offset: 1, want: "bc"},
			{offset: 3, want: ""},
			{offset: 9, want: ""},
		}
		for _, read := range reads {
			buffer := make([]byte, 4)
			n, err := r.ReadAt(buffer, read.offset)
			require.Equal(t, io.EOF, err)
			require.Equal(t, read.want, string(buffer[:n]))
		}
	})
}

func TestAClosedFileIsOfNoUse(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		w := create(t, fsys, "a", "x")
		require.NoError(t, w.Close())

		_, err := w.Write([]byte("y"))
		require.ErrorIs(t, err, fs.ErrClosed)
		require.ErrorIs(t, w.Sync(), fs.ErrClosed)
		require.ErrorIs(t, w.Close(), fs.ErrClosed)
	})
}

func TestRenameReplacesAndRemoveRemoves(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		for _, name := range []string{"d", "c", "b", "a"} {
			createAndClose(t, fsys, name, "this was "+name)
		}

		require.NoError(t, fsys.Rename("a", "b"))
		require.NoError(t, fsys.Remove("c"))
		require.NoError(t, fsys.SyncDir("."))

		require.Equal(t, []string{"b", "d"}, list(t, fsys, "."))
		require.Equal(t, "this was a", content(t, fsys, "b"))
	})
}

func TestRenameDoesNotReplaceADirectory(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		require.NoError(t, fsys.Mkdir("dir"))
		createAndClose(t, fsys, "dir/inside", "")
		createAndClose(t, fsys, "file", "")

		require.Error(t, fsys.Rename("file", "dir"))
		require.Equal(t, []string{"inside"}, list(t, fsys, "dir"))
	})
}

func TestAMissingNameGivesErrNotExist(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		_, err := fsys.Open("missing")
		require.ErrorIs(t, err, fs.ErrNotExist)
		_, err = fsys.Append("missing")
		require.ErrorIs(t, err, fs.ErrNotExist)
		_, err = fsys.List("missing")
		require.ErrorIs(t, err, fs.ErrNotExist)
		_, err = fsys.Create("missing/file")
		require.ErrorIs(t, err, fs.ErrNotExist)

		require.ErrorIs(t, fsys.SyncDir("missing"), fs.ErrNotExist)
		require.ErrorIs(t, fsys.Remove("missing"), fs.ErrNotExist)
		require.ErrorIs(t, fsys.Rename("missing", "other"), fs.ErrNotExist)
		require.ErrorIs(t, fsys.Mkdir("missing/dir"), fs.ErrNotExist)
	})
}

func TestDirectoriesAndFilesAreToldApart(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		require.NoError(t, fsys.Mkdir("dir"))
		require.ErrorIs(t, fsys.Mkdir("dir"), fs.ErrExist)
		require.Empty(t, list(t, fsys, "dir"))

		createAndClose(t, fsys, "file", "")
		_, err := fsys.List("file")
		require.Error(t, err)
		require.NotErrorIs(t, err, fs.ErrNotExist, "the file does exist")
	})
}

func TestAWriterKeepsReadersOutOfADirectory(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		writer, err := vfs.OpenDir(fsys, ".", asWriter)
		require.NoError(t, err)

		_, err = vfs.OpenDir(fsys, ".", asReader)
		require.ErrorIs(t, err, vfs.ErrLocked)
		require.NoError(t, writer.Close())
	})
}

func TestReadersShareADirectoryAndKeepAWriterOut(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		createAndClose(t, fsys, vfs.LockName, "") // on Windows, a reader locks only this file
		first, err := vfs.OpenDir(fsys, ".", asReader)
		require.NoError(t, err)
		second, err := vfs.OpenDir(fsys, ".", asReader)
		require.NoError(t, err)
		require.NoError(t, first.Close())

		_, err = vfs.OpenDir(fsys, ".", asWriter)
		require.ErrorIs(t, err, vfs.ErrLocked, "one reader is still there")
		require.NoError(t, second.Close())
	})
}

func TestAReaderCreatesNoLockFile(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		reader, err := vfs.OpenDir(fsys, ".", asReader)
		require.NoError(t, err)
		require.Empty(t, list(t, fsys, "."))
		require.NoError(t, reader.Close())
	})
}

func TestALockKeepsOutItsOwnProcessUntilItIsClosed(t *testing.T) {
	onBothDisks(t, func(t *testing.T, fsys vfs.FS) {
		lock, err := fsys.Lock("LOCK")
		require.NoError(t, err)
		_, err = fsys.Lock("LOCK")
		require.ErrorIs(t, err, vfs.ErrLocked)
		require.NoError(t, lock.Close())

		lock, err = fsys.Lock("LOCK")
		require.NoError(t, err)
		require.NoError(t, lock.Close())
	})
}
