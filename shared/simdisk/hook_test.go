package simdisk_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestARetriedSyncProvesNothing(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "abc")
	require.NoError(t, disk.SyncDir("."))
	disk.FailNext(simdisk.Sync, "f", simdisk.ErrIO)
	require.ErrorIs(t, w.Sync(), simdisk.ErrIO)

	write(t, w, "def")
	require.NoError(t, w.Sync())
	require.Equal(t, "abcdef", content(t, disk, "f"))

	rebooted := disk.Crash(simdisk.Loss{})
	require.Equal(t, zeros(3)+"def", content(t, rebooted, "f"))
}

func TestAFullDiskTakesHalfAWrite(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "")
	disk.FailNext(simdisk.Write, "f", simdisk.ErrFull)

	written, err := w.Write([]byte("abcd"))
	require.ErrorIs(t, err, simdisk.ErrFull)
	require.Equal(t, 2, written)
	require.Equal(t, "ab", content(t, disk, "f"))
}

func TestAnIgnoredSyncSavesNothing(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "abc")
	disk.FailNext(simdisk.Sync, "f", simdisk.ErrIgnore)
	require.NoError(t, w.Sync())

	rebooted := disk.Crash(simdisk.Loss{Names: simdisk.NamesKept})
	require.Empty(t, content(t, rebooted, "f"))
}

func TestAFaultInAClosedFileChangesNothing(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "")
	require.NoError(t, w.Close())
	disk.FailNext(simdisk.Write, "f", simdisk.ErrFull)

	_, err := w.Write([]byte("abcd"))
	require.Error(t, err)
	require.Empty(t, content(t, disk, "f"))
}
