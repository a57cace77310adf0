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

// A pipe cannot be synced, so it shows whether Sync really asks the kernel.
func TestSyncReportsTheKernelsError(t *testing.T) {
	readEnd, writeEnd, err := os.Pipe()
	require.NoError(t, err)
	defer readEnd.Close()
	writer := osWriter{File: writeEnd}

	require.ErrorIs(t, writer.Sync(), syscall.EINVAL)

	require.NoError(t, writer.Close())
	require.ErrorIs(t, writer.Sync(), os.ErrClosed)
}
