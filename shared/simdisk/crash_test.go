package simdisk_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

const synced, unsynced = "synced:", "abcdefghijklmnopqrstuvwxyz"

// tails returns what many power cuts leave of a file's unsynced bytes.
func tails(t *testing.T, fate simdisk.DataLoss) (left []string) {
	t.Helper()
	disk := simdisk.New()
	w := create(t, disk, "f", synced)
	require.NoError(t, w.Sync())
	require.NoError(t, disk.SyncDir("."))
	_, err := io.WriteString(w, unsynced)
	require.NoError(t, err)
	for seed := range uint64(50) {
		loss := simdisk.Loss{Data: fate, Seed: seed}
		got := content(t, disk.AfterCrash(loss), "f")
		require.Equal(t, got, content(t, disk.AfterCrash(loss), "f"), "a seed must repeat")
		tail, ok := strings.CutPrefix(got, synced)
		require.True(t, ok, "synced bytes must survive")
		left = append(left, tail)
	}
	require.Equal(t, synced+unsynced, content(t, disk, "f"), "AfterCrash must leave the disk alone")
	return left
}

func TestUnsyncedBytesMeetEachFate(t *testing.T) {
	for fate, pattern := range map[simdisk.DataLoss]string{
		simdisk.DataLost:      `^\|+$`,
		simdisk.DataKept:      `^(\|a[b-y]{24}z)+\|$`,
		simdisk.DataHalved:    `^(\|abcdefghijklm)+\|$`,
		simdisk.DataTorn:      `\|abc[d-y]*\|`,
		simdisk.DataZeroed:    `\|a[b-y]*\x00+\|`,
		simdisk.DataGarbled:   `\|a[b-y]*[^a-z|\x00]`,
		simdisk.DataReordered: `\|\x00+[b-z]`,
	} {
		require.Regexp(t, pattern, "|"+strings.Join(tails(t, fate), "|")+"|", "%v", fate)
	}
}

func TestSyncingAFileDoesNotSaveItsName(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, create(t, disk, "f", "x").Sync())
	require.Empty(t, list(t, disk.Crash(simdisk.Loss{}), "."))
}

func TestAnUnsyncedDirectoryTakesItsFilesWithIt(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, disk.Mkdir("d"))
	require.NoError(t, create(t, disk, "d/f", "x").Sync())
	require.NoError(t, disk.SyncDir("d"))
	require.Empty(t, list(t, disk.Crash(simdisk.Loss{}), "."))
}

func TestUnsyncedNamesSurviveInEverySubset(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, create(t, disk, "old", "").Close())
	require.NoError(t, create(t, disk, "from", "").Close())
	require.NoError(t, disk.SyncDir("."))
	require.NoError(t, create(t, disk, "new", "").Close())
	require.NoError(t, disk.Rename("from", "to"))
	require.NoError(t, disk.Remove("old"))

	seen := map[string]bool{}
	for seed := range uint64(100) {
		seen[strings.Join(list(t, disk.AfterCrash(simdisk.Loss{Names: simdisk.NamesSome, Seed: seed}), "."), " ")] = true
	}
	require.Len(t, seen, 8, "three changes, each kept or not")
	require.Equal(t, []string{"from"}, list(t, disk.AfterCrash(simdisk.Loss{Names: simdisk.NamesLastOnly}), "."))
}

func TestARetriedSyncProvesNothing(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "abc")
	require.NoError(t, disk.SyncDir("."))
	disk.FailNext(simdisk.Sync, "f", simdisk.ErrIO)
	require.ErrorIs(t, w.Sync(), simdisk.ErrIO)
	_, err := io.WriteString(w, "def")
	require.NoError(t, err)
	require.NoError(t, w.Sync())
	require.Equal(t, "abcdef", content(t, disk, "f"))
	require.Equal(t, "\x00\x00\x00def", content(t, disk.Crash(simdisk.Loss{}), "f"))
}

func TestAFullDiskTakesHalfAWrite(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "")
	disk.FailNext(simdisk.Write, "f", simdisk.ErrFull)
	n, err := io.WriteString(w, "abcd")
	require.ErrorIs(t, err, simdisk.ErrFull)
	require.Equal(t, 2, n)
	require.Equal(t, "ab", content(t, disk, "f"))
}

func TestAnIgnoredSyncSavesNothing(t *testing.T) {
	disk := simdisk.New()
	w := create(t, disk, "f", "abc")
	disk.FailNext(simdisk.Sync, "f", simdisk.ErrIgnore)
	require.NoError(t, w.Sync())
	require.Empty(t, content(t, disk.Crash(simdisk.Loss{Names: simdisk.NamesKept}), "f"))
}

func TestAnOpenFileCannotBeRemovedOrReplaced(t *testing.T) {
	disk := simdisk.New()
	create(t, disk, "open", "")
	require.NoError(t, create(t, disk, "closed", "").Close())
	require.ErrorIs(t, disk.Remove("open"), simdisk.ErrBusy)
	require.ErrorIs(t, disk.Rename("open", "x"), simdisk.ErrBusy)
	require.ErrorIs(t, disk.Rename("closed", "open"), simdisk.ErrBusy)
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

func TestAFullDiskTakesWhatFitsUntilRoomIsMade(t *testing.T) {
	disk := simdisk.New()
	disk.SetCapacity(8)
	require.NoError(t, create(t, disk, "old", "12345").Close())
	file := create(t, disk, "new", "")
	n, err := file.Write([]byte("abcde"))
	require.ErrorIs(t, err, simdisk.ErrFull)
	require.Equal(t, 3, n)

	require.NoError(t, disk.Remove("old"))
	_, err = file.Write([]byte("de"))
	require.NoError(t, err)
	require.Equal(t, "abcde", content(t, disk, "new"))
	require.EqualValues(t, 5, disk.Used())
}
