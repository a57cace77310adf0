package enginetest

import (
	"bytes"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/vfs"
)

// files returns the content of each of the database's files but LOCK, by name.
func (f *fixture) files() map[string]string {
	f.t.Helper()
	names, err := f.disk.List(dbDir)
	require.NoError(f.t, err)

	files := map[string]string{}
	for _, name := range names {
		data, err := vfs.ReadFile(f.disk, filepath.Join(dbDir, name))
		require.NoError(f.t, err)
		files[name] = string(data)
	}
	delete(files, "LOCK")
	return files
}

// newestWAL returns the name of the WAL that was written last.
func (f *fixture) newestWAL() string {
	f.t.Helper()
	newest := ""
	for name := range f.files() {
		if filepath.Ext(name) == ".wal" && name > newest {
			newest = name
		}
	}
	require.NotEmpty(f.t, newest, "the database must have a WAL")
	return newest
}

// edit replaces a file's content by what change makes of it.
func (f *fixture) edit(name string, change func(data []byte) []byte) {
	f.t.Helper()
	require.NoError(f.t, f.disk.Edit(filepath.Join(dbDir, name), change))
}

// endOfRecords returns where a WAL's records end, and any preallocated zeros begin.
// The last record must not itself end in a zero.
func endOfRecords(wal []byte) int {
	return len(bytes.TrimRight(wal, "\x00"))
}

// cutTail makes a WAL end count bytes before the end of its records.
func (f *fixture) cutTail(name string, count int) {
	f.t.Helper()
	f.edit(name, func(data []byte) []byte {
		return data[:endOfRecords(data)-count]
	})
}

// zeroTail overwrites the last count bytes of a WAL's records with zeros.
func (f *fixture) zeroTail(name string, count int) {
	f.t.Helper()
	f.edit(name, func(data []byte) []byte {
		clear(data[endOfRecords(data)-count:])
		return data
	})
}

// flipBit damages a file at the first place where it holds text.
func (f *fixture) flipBit(name, text string) {
	f.t.Helper()
	f.edit(name, func(data []byte) []byte {
		offset := bytes.Index(data, []byte(text))
		require.NotEqual(f.t, -1, offset, "%s must hold %q", name, text)
		data[offset] ^= 1
		return data
	})
}

// requireCorrupt checks that Open finds corruption, names its place, and
// touches nothing.
func (f *fixture) requireCorrupt(place string) {
	f.t.Helper()
	before := f.files()

	_, err := f.Open(dbDir, Options{FS: f.disk})
	require.ErrorIs(f.t, err, f.ErrCorrupt)
	require.ErrorContains(f.t, err, place)

	require.Equal(f.t, before, f.files(), "a corrupt directory must stay as it was found")
	require.Zero(f.t, f.disk.OpenFiles(), "an Open that fails must leave no file open")
}
