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
		requireKeptApart(t, e, filepath.Join(here, "db"), func() { t.Chdir(there) })
	})
	if runtime.GOOS == "windows" {
		return // it does not let a directory be renamed while a file in it is open
	}
	t.Run("after the directory is renamed", func(t *testing.T) {
		t.Chdir(t.TempDir())
		requireKeptApart(t, e, "renamed", func() { require.NoError(t, os.Rename("db", "renamed")) })
	})
}

// requireKeptApart takes a function that makes "db" mean another place, and the
// path at which the first database is to be found afterwards.
func requireKeptApart(t *testing.T, e Engine, firstPath string, changeMeaning func()) {
	first, err := e.Open("db", Options{})
	require.NoError(t, err)
	changeMeaning()
	second, err := e.Open("db", Options{})
	require.NoError(t, err)
	signAndClose(t, second, "the second")
	signAndClose(t, first, "the first database")

	for path, want := range map[string]string{firstPath: "the first database", "db": "the second"} {
		db, err := e.Open(path, Options{})
		require.NoError(t, err)
		got, err := db.Get([]byte("name"))
		require.NoError(t, err)
		require.Equal(t, want, string(got))
		require.NoError(t, db.Close())
	}
}

func signAndClose(t *testing.T, db DB, name string) {
	require.NoError(t, db.Put([]byte("name"), []byte(name)))
	lsm, hasTables := db.(tables)
	if hasTables {
		require.NoError(t, lsm.Flush())
	}
	require.NoError(t, db.Close())
}
