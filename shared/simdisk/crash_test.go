package simdisk_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

const (
	synced   = "synced:"
	unsynced = "abcdefghijklmnopqrstuvwxyz"
)

// halfSyncedDisk returns a disk whose file "f" holds synced and then unsynced.
func halfSyncedDisk(t *testing.T) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	w := create(t, disk, "f", synced)
	require.NoError(t, w.Sync())
	require.NoError(t, disk.SyncDir("."))
	write(t, w, unsynced)
	return disk
}

// survivingTails returns what each of many power cuts leaves of the unsynced bytes.
func survivingTails(t *testing.T, dataLoss simdisk.DataLoss) []string {
	t.Helper()
	var tails []string
	for _, got := range contentsAfterCrashes(t, halfSyncedDisk(t), dataLoss) {
		tail, found := strings.CutPrefix(got, synced)
		require.True(t, found, "synced bytes must survive, but the file holds %q", got)
		tails = append(tails, tail)
	}
	return tails
}

func TestDataLostLeavesNoUnsyncedByte(t *testing.T) {
	for _, tail := range survivingTails(t, simdisk.DataLost) {
		require.Empty(t, tail)
	}
}

func TestDataKeptLeavesEveryUnsyncedByte(t *testing.T) {
	for _, tail := range survivingTails(t, simdisk.DataKept) {
		require.Equal(t, unsynced, tail)
	}
}

func TestDataHalvedLeavesTheFirstHalf(t *testing.T) {
	for _, tail := range survivingTails(t, simdisk.DataHalved) {
		require.Equal(t, "abcdefghijklm", tail)
	}
}

func TestDataTornLeavesAPrefix(t *testing.T) {
	tails := survivingTails(t, simdisk.DataTorn)
	for _, tail := range tails {
		require.Less(t, len(tail), len(unsynced))
		require.Equal(t, unsynced[:len(tail)], tail)
	}
	require.Contains(t, tails, "abc")
}

func TestDataZeroedLeavesAPrefixAndThenZeros(t *testing.T) {
	tails := survivingTails(t, simdisk.DataZeroed)
	for _, tail := range tails {
		landed := len(strings.TrimRight(tail, "\x00"))
		require.Equal(t, unsynced[:landed]+zeros(len(unsynced)-landed), tail)
	}
	require.Contains(t, tails, "abc"+zeros(23))
}

func TestDataGarbledLeavesAPrefixAndThenNoise(t *testing.T) {
	sawNoiseAfterPrefix := false
	for _, tail := range survivingTails(t, simdisk.DataGarbled) {
		require.Len(t, tail, len(unsynced))
		last := tail[len(tail)-1]
		if strings.HasPrefix(tail, "abc") && last != 'z' && last != 0 {
			sawNoiseAfterPrefix = true
		}
	}
	require.True(t, sawNoiseAfterPrefix, "some tail must start well and end in noise")
}

func TestDataReorderedCanKeepLaterBytesWithoutEarlierOnes(t *testing.T) {
	sawHole := false
	for _, tail := range survivingTails(t, simdisk.DataReordered) {
		require.Len(t, tail, len(unsynced))
		if strings.HasPrefix(tail, "\x00") && strings.HasSuffix(tail, "z") {
			sawHole = true
		}
	}
	require.True(t, sawHole, "some tail must lose its first byte and keep its last")
}

func TestTheSameSeedGivesTheSameCrashImage(t *testing.T) {
	disk := halfSyncedDisk(t)
	for _, dataLoss := range everyDataLoss {
		first := contentsAfterCrashes(t, disk, dataLoss)
		second := contentsAfterCrashes(t, disk, dataLoss)
		require.Equal(t, first, second, "with %v", dataLoss)
	}
}

func TestAfterCrashLeavesTheDiskAlone(t *testing.T) {
	disk := halfSyncedDisk(t)
	for _, dataLoss := range everyDataLoss {
		disk.AfterCrash(simdisk.Loss{Data: dataLoss})
		require.Equal(t, synced+unsynced, content(t, disk, "f"), "with %v", dataLoss)
	}
}

func TestSyncingAFileDoesNotSaveItsName(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "x")
	require.NoError(t, w.Sync())

	rebooted := disk.Crash(simdisk.Loss{})
	require.Empty(t, list(t, rebooted, "."))
}

func TestAnUnsyncedDirectoryTakesItsFilesWithIt(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, disk.Mkdir("d"))
	w := create(t, disk, "d/f", "x")
	require.NoError(t, w.Sync())
	require.NoError(t, disk.SyncDir("d"))

	rebooted := disk.Crash(simdisk.Loss{})
	require.Empty(t, list(t, rebooted, "."))
}

// diskWithThreeUnsyncedNames returns a disk after a create, a rename and a remove, in that order.
func diskWithThreeUnsyncedNames(t *testing.T) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	createAndClose(t, disk, "old", "")
	createAndClose(t, disk, "from", "")
	require.NoError(t, disk.SyncDir("."))

	createAndClose(t, disk, "new", "")
	require.NoError(t, disk.Rename("from", "to"))
	require.NoError(t, disk.Remove("old"))
	return disk
}

func TestUnsyncedNamesSurviveInEverySubset(t *testing.T) {
	disk := diskWithThreeUnsyncedNames(t)
	var listings [][]string
	for seed := range uint64(100) {
		image := disk.AfterCrash(simdisk.Loss{Names: simdisk.NamesSome, Seed: seed})
		listings = append(listings, list(t, image, "."))
	}

	possible := [][]string{
		{"from", "old"},
		{"from", "new", "old"},
		{"old", "to"},
		{"new", "old", "to"},
		{"from"},
		{"from", "new"},
		{"to"},
		{"new", "to"},
	}
	require.Subset(t, listings, possible, "each subset of the three changes must occur")
	require.Subset(t, possible, listings, "nothing else may occur")
}

func TestTheNewestNameChangeCanOvertakeTheOthers(t *testing.T) {
	disk := diskWithThreeUnsyncedNames(t)
	rebooted := disk.Crash(simdisk.Loss{Names: simdisk.NamesLastOnly})
	require.Equal(t, []string{"from"}, list(t, rebooted, "."))
}

func TestACrashStopsTheOldDiskAndFreesItsLocks(t *testing.T) {
	disk := simdisk.New()
	_, err := disk.Lock("LOCK")
	require.NoError(t, err)

	rebooted := disk.Crash(simdisk.Loss{Names: simdisk.NamesKept})
	require.ErrorIs(t, disk.Mkdir("d"), simdisk.ErrPowerOff)
	_, err = rebooted.Lock("LOCK")
	require.NoError(t, err)
}
