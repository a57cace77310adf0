package enginetest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

// StaysPut opens "db" on the real disk, and then makes that name mean another
// database. Each of the two must end up with its own data. It changes the
// working directory, so it cannot run beside other tests.
func StaysPut(t *testing.T, e Engine) {
	t.Run("after a change of working directory", func(t *testing.T) {
		here := t.TempDir()
		there := t.TempDir()
		t.Chdir(here)
		first, err := e.Open("db", Options{})
		require.NoError(t, err)

		t.Chdir(there)
		requireKeptApart(t, e, first, filepath.Join(here, "db"))
	})

	// Windows does not let a directory be renamed while a file in it is open.
	if runtime.GOOS == "windows" {
		return
	}
	t.Run("after the directory is renamed", func(t *testing.T) {
		t.Chdir(t.TempDir())
		first, err := e.Open("db", Options{})
		require.NoError(t, err)

		require.NoError(t, os.Rename("db", "renamed"))
		requireKeptApart(t, e, first, "renamed")
	})
}

// requireKeptApart takes a database that was opened as "db", and is now at
// firstDir. It opens a second one as "db", and writes to both.
func requireKeptApart(t *testing.T, e Engine, first DB, firstDir string) {
	second, err := e.Open("db", Options{})
	require.NoError(t, err)
	writeNameAndClose(t, second, "the second")
	writeNameAndClose(t, first, "the first database")

	requireOnRealDisk(t, e, firstDir, "name", "the first database")
	requireOnRealDisk(t, e, "db", "name", "the second")
}

func writeNameAndClose(t *testing.T, db DB, name string) {
	require.NoError(t, db.Put([]byte("name"), []byte(name)))

	// A flush creates files, which must land in the right directory too.
	if tables, ok := db.(tableDB); ok {
		require.NoError(t, tables.Flush())
	}
	require.NoError(t, db.Close())
}
