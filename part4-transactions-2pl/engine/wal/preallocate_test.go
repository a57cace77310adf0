package wal_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

const (
	// paddingSize is how many zeros Preallocate adds, if its limit allows.
	paddingSize = 64 << 10
	highLimit   = 1 << 30
)

// commit does what the engine does for a write: it appends, preallocates and syncs.
func commit(t *testing.T, log *wal.Writer, payload string, limit int64) {
	t.Helper()
	appendAll(t, log, payload)
	log.Preallocate(limit)
	require.NoError(t, log.Sync(), "Sync")
}

// zerosAfter returns how far the file goes on after the log's last record.
func zerosAfter(log *wal.Writer, disk *simdisk.Disk) int {
	return int(disk.Used() - log.Size())
}

func TestReplayTakesTheZerosForATornTail(t *testing.T) {
	disk, log := newLog(t)
	commit(t, log, "one", highLimit)
	commit(t, log, "two", highLimit)

	payloads, extent, err := replay(disk)
	require.NoError(t, err, "zeros are not corruption")
	require.Equal(t, []string{"one", "two"}, payloads, "records must go over the zeros, and not after them")
	require.Equal(t, wal.Extent{Intact: 2 * recordSize, Torn: paddingSize - recordSize}, extent, "the unused zeros must be the torn tail")
}

// everyPowerCut lists each kind of loss of unsynced bytes, with several seeds.
func everyPowerCut() []simdisk.Loss {
	kinds := []simdisk.DataLoss{
		simdisk.DataLost, simdisk.DataKept, simdisk.DataHalved, simdisk.DataTorn,
		simdisk.DataZeroed, simdisk.DataGarbled, simdisk.DataReordered,
	}
	var losses []simdisk.Loss
	for _, kind := range kinds {
		for seed := range uint64(16) {
			losses = append(losses, simdisk.Loss{Data: kind, Seed: seed})
		}
	}
	return losses
}

func TestSyncedRecordsSurviveEveryPowerCutInALogWithZeros(t *testing.T) {
	payloads := []string{"one", "two", "six", "ten", "red", "tan", "sky", "sea"}
	syncedCount := 0
	disk, log := newLog(t)

	requireRecordsSurvive := func(when string) {
		for _, loss := range everyPowerCut() {
			survivors, _, err := replay(disk.AfterCrash(loss))
			require.NoError(t, err, "a power cut %s (%v) must not look like corruption", when, loss)
			require.GreaterOrEqual(t, len(survivors), syncedCount, "a power cut %s (%v) must keep every synced record", when, loss)
			for i, survivor := range survivors {
				require.Equal(t, payloads[i], survivor, "a power cut %s (%v) must leave record %d as it was written", when, loss, i)
			}
		}
	}
	disk.SetHook(func(op simdisk.Op) error {
		requireRecordsSurvive("before " + op.String())
		return nil
	})

	// Each sync covers two records, so a power cut can keep the second and lose the
	// first. With this limit, the zeros run out in the middle of the fifth record.
	const limit = 2*recordSize + 10
	for pair := range slices.Chunk(payloads, 2) {
		appendAll(t, log, pair[0])
		commit(t, log, pair[1], limit)
		syncedCount += 2
	}
	require.Positive(t, zerosAfter(log, disk), "this test needs a log that ends in zeros")
	log.Trim()
	requireRecordsSurvive("after Trim")
}

func TestDamageToASyncedRecordIsStillCorruptionInALogWithZeros(t *testing.T) {
	disk, log := newLog(t)
	commit(t, log, "one", highLimit)
	commit(t, log, "two", highLimit)
	flipBit(t, disk, 0)

	_, _, err := replay(disk)
	require.ErrorIs(t, err, corrupt.Err, "the second header says that the first record had been synced")
}

func TestZerosAreAddedOnlyWhenNoneAreLeft(t *testing.T) {
	const limit = 2*recordSize + 10
	disk, log := newLog(t)

	commit(t, log, "one", limit)
	require.Equal(t, limit, zerosAfter(log, disk), "the first sync must add zeros")

	commit(t, log, "two", limit)
	commit(t, log, "six", limit)
	require.Equal(t, 10, zerosAfter(log, disk), "the file must not grow while the records fit in its zeros")

	commit(t, log, "ten", limit)
	require.Equal(t, limit, zerosAfter(log, disk), "a record that goes past the zeros must bring new ones")
}

func TestARecordThatEndsWithTheLastZeroBringsNewOnes(t *testing.T) {
	disk, log := newLog(t)
	commit(t, log, "one", recordSize)
	commit(t, log, "two", recordSize)

	require.Equal(t, recordSize, zerosAfter(log, disk), "the second record has used up the zeros exactly")
}

func TestASyncIsLargeFromAQuarterOfThePaddingOn(t *testing.T) {
	const largeSync = paddingSize / 4
	cases := []struct{ syncSize, zeros int }{{largeSync - 1, paddingSize}, {largeSync, 0}}
	for _, c := range cases {
		disk, log := newLog(t)
		commit(t, log, strings.Repeat("x", c.syncSize-wal.HeaderSize), highLimit)
		require.Equal(t, c.zeros, zerosAfter(log, disk), "the zeros that come with a sync of %d bytes", c.syncSize)
	}
}

func TestPreallocateAndTrimDoNotSync(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")
	syncs := 0
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Sync {
			syncs++
		}
		return nil
	})

	log.Preallocate(highLimit)
	log.Trim()

	require.Zero(t, syncs, "the zeros are there to save waits for the disk, and not to add any")
}

func TestALargeSyncAddsNoZeros(t *testing.T) {
	disk, log := newLog(t)

	// No record here is large. It is the bytes since the last sync that count.
	for log.Size() < paddingSize/4 {
		appendAll(t, log, "one")
	}
	commit(t, log, "two", highLimit)
	require.Zero(t, zerosAfter(log, disk), "syncs of this size would use up the zeros almost at once")

	commit(t, log, "six", highLimit)
	require.Equal(t, paddingSize, zerosAfter(log, disk), "the next small sync must add zeros")
}

func TestPreallocateAddsNoMoreThanItsLimit(t *testing.T) {
	for _, limit := range []int{0, 100, paddingSize, highLimit} {
		disk, log := newLog(t)
		commit(t, log, "one", int64(limit))
		require.Equal(t, min(limit, paddingSize), zerosAfter(log, disk), "the zeros that are added with a limit of %d", limit)
	}
}

func TestTrimCutsOffTheZerosAndTheLogGoesOn(t *testing.T) {
	disk, log := newLog(t)
	commit(t, log, "one", highLimit)

	log.Trim()
	require.Zero(t, zerosAfter(log, disk), "Trim must give the space back")

	commit(t, log, "two", highLimit)
	require.Equal(t, paddingSize, zerosAfter(log, disk), "after Trim no zeros are left, so the next sync must add some")
	payloads, _, err := replay(disk)
	require.NoError(t, err)
	require.Equal(t, []string{"one", "two"}, payloads, "Trim must not touch a record")
}

func TestAFullDiskGetsTheZerosBackAndStillTakesRecords(t *testing.T) {
	disk, log := newLog(t)
	disk.SetCapacity(1000)
	attempts := 0
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Preallocate {
			attempts++
		}
		return nil
	})

	commit(t, log, "one", highLimit)
	require.Zero(t, zerosAfter(log, disk), "the zeros that did fit must be given back")
	commit(t, log, "two", highLimit)
	require.Equal(t, 1, attempts, "after one failure, the log must stop filling the disk with zeros")

	payloads, _, err := replay(disk.Crash(simdisk.Loss{}))
	require.NoError(t, err)
	require.Equal(t, []string{"one", "two"}, payloads, "records must be as safe without the zeros")
}

// A basicFS opens files that are not of the type vfs.Preallocator.
type basicFS struct {
	vfs.FS
}

// A basicWriter hides all of a file's methods but those of vfs.Writer.
type basicWriter struct {
	vfs.Writer
}

func (b basicFS) Append(path string) (vfs.Writer, error) {
	file, err := b.FS.Append(path)
	if err != nil {
		return nil, err
	}
	return basicWriter{Writer: file}, nil
}

func TestALogWorksOnAFileThatCannotPreallocate(t *testing.T) {
	disk := simdisk.New()
	log, err := wal.Create(basicFS{FS: disk}, logName)
	require.NoError(t, err)

	commit(t, log, "one", highLimit)
	require.Zero(t, zerosAfter(log, disk), "Preallocate must do nothing on such a file")
	log.Trim()
	commit(t, log, "two", highLimit)

	payloads, _, err := replay(disk.Crash(simdisk.Loss{}))
	require.NoError(t, err)
	require.Equal(t, []string{"one", "two"}, payloads, "records must be as safe without the zeros")
}
