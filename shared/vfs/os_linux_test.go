package vfs

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// The file system at /proc answers as some network file systems do.
func TestAFileSystemWithNoSyncForDirectoriesIsNoError(t *testing.T) {
	dir, err := os.Open("/proc")
	require.NoError(t, err)
	require.ErrorIs(t, dir.Sync(), syscall.EINVAL)
	require.NoError(t, dir.Close())

	require.NoError(t, OS{}.SyncDir("/proc"))
}
