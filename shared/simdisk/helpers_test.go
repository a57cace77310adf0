package simdisk_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// create makes a file that holds text, and leaves it open and unsynced.
func create(t *testing.T, fsys vfs.FS, path, text string) vfs.Writer {
	t.Helper()
	w, err := fsys.Create(path)
	require.NoError(t, err)
	write(t, w, text)
	return w
}

// createAndClose makes a file that holds text, and leaves it closed and unsynced.
func createAndClose(t *testing.T, fsys vfs.FS, path, text string) {
	t.Helper()
	w := create(t, fsys, path, text)
	require.NoError(t, w.Close())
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

func zeros(count int) string { return strings.Repeat("\x00", count) }

// contentsAfterCrashes returns what the file "f" holds after a power cut, for each of many seeds.
func contentsAfterCrashes(t *testing.T, disk *simdisk.Disk, dataLoss simdisk.DataLoss) []string {
	t.Helper()
	const seeds = 200
	var contents []string
	for seed := range uint64(seeds) {
		image := disk.AfterCrash(simdisk.Loss{Data: dataLoss, Seed: seed})
		contents = append(contents, content(t, image, "f"))
	}
	return contents
}

var everyDataLoss = []simdisk.DataLoss{
	simdisk.DataLost,
	simdisk.DataKept,
	simdisk.DataHalved,
	simdisk.DataTorn,
	simdisk.DataZeroed,
	simdisk.DataGarbled,
	simdisk.DataReordered,
}
