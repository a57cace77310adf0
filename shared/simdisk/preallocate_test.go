package simdisk_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// preallocated returns a disk whose file "f" holds "ab" and four zeros, all synced.
func preallocated(t *testing.T) (*simdisk.Disk, vfs.Preallocator) {
	t.Helper()
	disk := simdisk.New()
	w := create(t, disk, "f", "ab").(vfs.Preallocator)
	require.NoError(t, w.Preallocate(6))
	require.NoError(t, w.Sync())
	require.NoError(t, disk.SyncDir("."))
	return disk, w
}

// afterCrash returns what the file "f" would hold after a power cut.
func afterCrash(t *testing.T, disk *simdisk.Disk, dataLoss simdisk.DataLoss) string {
	t.Helper()
	image := disk.AfterCrash(simdisk.Loss{Data: dataLoss})
	return content(t, image, "f")
}

func TestALostWriteLeavesTheZerosThatWereUnderIt(t *testing.T) {
	disk, w := preallocated(t)
	write(t, w, "cd")
	require.Equal(t, "ab\x00\x00\x00\x00", afterCrash(t, disk, simdisk.DataLost))
	require.Equal(t, "abc\x00\x00\x00", afterCrash(t, disk, simdisk.DataHalved))
	require.Equal(t, "abcd\x00\x00", afterCrash(t, disk, simdisk.DataKept))
}

func TestAPowerCutCanUndoATrimUntilItIsSynced(t *testing.T) {
	disk, w := preallocated(t)
	require.NoError(t, w.Trim())
	require.Equal(t, "ab\x00\x00\x00\x00", afterCrash(t, disk, simdisk.DataLost))
	require.Equal(t, "ab", afterCrash(t, disk, simdisk.DataKept))

	require.NoError(t, w.Sync())
	require.Equal(t, "ab", afterCrash(t, disk, simdisk.DataLost))
}

func TestAPowerCutCanUndoAnUnsyncedPreallocate(t *testing.T) {
	disk, w := preallocated(t)
	require.NoError(t, w.Preallocate(100))
	require.Len(t, afterCrash(t, disk, simdisk.DataLost), 6)
	require.Len(t, afterCrash(t, disk, simdisk.DataKept), 100)
}

func TestZerosTakeUpRoomAndAWriteOverThemTakesNoMore(t *testing.T) {
	disk, w := preallocated(t)
	disk.SetCapacity(8)
	require.ErrorIs(t, w.Preallocate(100), simdisk.ErrFull)
	require.EqualValues(t, 8, disk.Used())

	write(t, w, "cdefgh")
	_, err := w.Write([]byte("i"))
	require.ErrorIs(t, err, simdisk.ErrFull)
}
