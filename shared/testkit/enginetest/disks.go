package enginetest

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

// DiskWith returns a simulated disk with a durable copy of some files in dir.
func DiskWith(t *testing.T, dir string, files fs.FS) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	require.NoError(t, disk.Mkdir(dir))
	entries, err := fs.ReadDir(files, ".")
	require.NoError(t, err)
	for _, entry := range entries {
		data, err := fs.ReadFile(files, entry.Name())
		require.NoError(t, err)
		file, err := disk.Create(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		_, err = file.Write(data)
		require.NoError(t, errors.Join(err, file.Close()))
	}
	return disk.AfterCrash(killed)
}
