package vfs

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

// openBriefly does what a virus scanner does. The clock is synctest's.
func openBriefly(t *testing.T, path string) {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	time.AfterFunc(500*time.Millisecond, func() { _ = file.Close() })
}

func TestRenameAndRemoveWaitForAScannerToLetGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		manifest := filepath.Join(t.TempDir(), "MANIFEST")
		require.NoError(t, os.WriteFile(manifest, []byte("old"), privateFile))
		require.NoError(t, os.WriteFile(manifest+".tmp", []byte("new"), privateFile))

		openBriefly(t, manifest)
		require.NoError(t, OS{}.Rename(manifest+".tmp", manifest))
		openBriefly(t, manifest)
		require.NoError(t, OS{}.Remove(manifest))
	})
}

func TestAFileThatStaysOpenIsAnErrorInTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "held")
		file, err := OS{}.Create(path)
		require.NoError(t, err)
		require.Error(t, OS{}.Remove(path))
		require.NoError(t, file.Close())
	})
}

func TestADirectoryIsReallyFlushed(t *testing.T) {
	dir, err := os.OpenFile(t.TempDir(), syncDirFlags, 0)
	require.NoError(t, err)
	require.NoError(t, dir.Sync())
	require.NoError(t, dir.Close())
}
