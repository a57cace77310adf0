package simdisk_test

import (
	"strings"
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

func TestAPreallocateCanBeTorn(t *testing.T) {
	disk, w := preallocated(t)
	require.NoError(t, w.Preallocate(10))

	contents := contentsAfterCrashes(t, disk, simdisk.DataTorn)
	possible := []string{"ab" + zeros(4), "ab" + zeros(5), "ab" + zeros(6), "ab" + zeros(7), "ab" + zeros(8)}
	require.Subset(t, contents, possible, "each length from 6 to 10 must occur")
	require.Subset(t, possible, contents, "nothing else may occur")
}

func TestAPowerCutCanKeepAPreallocateAndUndoTheTrimAfterIt(t *testing.T) {
	disk, w := preallocated(t)
	require.NoError(t, w.Preallocate(10))
	require.NoError(t, w.Trim())

	require.Contains(t, contentsAfterCrashes(t, disk, simdisk.DataTorn), "ab"+zeros(8))
}

func TestAPowerCutCanKeepATrimAndLoseTheWriteAfterIt(t *testing.T) {
	disk, w := preallocated(t)
	require.NoError(t, w.Trim())
	write(t, w, "cd")

	require.Contains(t, contentsAfterCrashes(t, disk, simdisk.DataTorn), "ab")
}

func TestUnsyncedZerosCanLandInPartAndBeFollowedByNoise(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "ab").(vfs.Preallocator)
	require.NoError(t, w.Sync())
	require.NoError(t, disk.SyncDir("."))
	require.NoError(t, w.Preallocate(20))

	sawNoiseAfterZeros := false
	for _, got := range contentsAfterCrashes(t, disk, simdisk.DataGarbled) {
		if strings.HasPrefix(got, "ab"+zeros(4)) && !strings.HasSuffix(got, zeros(1)) {
			sawNoiseAfterZeros = true
		}
	}
	require.True(t, sawNoiseAfterZeros, "some file must hold zeros and then noise")
}

func TestSyncedZerosStayDurableWhenTheFileIsOpenedAgain(t *testing.T) {
	disk, w := preallocated(t)
	require.NoError(t, w.Close())
	_, err := disk.Append("f")
	require.NoError(t, err)

	for _, dataLoss := range everyDataLoss {
		for _, got := range contentsAfterCrashes(t, disk, dataLoss) {
			require.Equal(t, "ab"+zeros(4), got, "with %v", dataLoss)
		}
	}
}
