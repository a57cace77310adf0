package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/part1-wal/engine/state"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestOpenAndCloseRecordTheSizeOfTheLog(t *testing.T) {
	const newState = `{"format":2,"part":1,"synced":{"000001.wal":0}}` + "\n78058469\n"
	disk := simdisk.New()
	db := openOnDisk(t, disk)
	require.Equal(t, newState, string(contentOf(t, disk, "STATE")), "STATE, after the first Open")

	makeExampleWrites(t, db)
	crashed := disk.AfterCrash(simdisk.Loss{})
	require.NoError(t, db.Close())
	require.Equal(t, exampleState, string(contentOf(t, disk, "STATE")), "STATE, after three writes and Close")

	db = openOnDisk(t, crashed)
	require.Equal(t, exampleState, string(contentOf(t, crashed, "STATE")), "STATE, after three writes, a power cut and Open")
	require.NoError(t, db.Close())
}

func TestStateNeverClaimsBytesThatAreNotYetDurable(t *testing.T) {
	disk := simdisk.New()
	db, err := engine.Open("db", &engine.Options{FS: disk, NoSync: true})
	require.NoError(t, err)
	makeExampleWrites(t, db)

	crashed := enginetest.CrashesDuring(disk, func() {
		require.NoError(t, db.Close())
	})
	for _, afterCrash := range crashed {
		db, err := engine.Open("db", &engine.Options{FS: afterCrash})
		require.NoError(t, err, "Open, after NoSync writes and a power cut during Close")
		require.NoError(t, db.Close())
	}
}

func TestCloseReportsAStateThatCannotBeSaved(t *testing.T) {
	disk := simdisk.New()
	db := openOnDisk(t, disk)
	makeExampleWrites(t, db)

	disk.FailNext(simdisk.Sync, "STATE.tmp", simdisk.ErrIO)
	require.ErrorIs(t, db.Close(), simdisk.ErrIO)
	requireExampleData(t, disk)
}

func TestALogThatStateVouchesForIsNotCopied(t *testing.T) {
	disk := exampleDisk(t)
	disk.OnNext(simdisk.Create, ".wal.tmp", func() error {
		t.Error("Open copied a log of 80 bytes, although STATE says that all 80 are durable")
		return nil
	})
	requireExampleData(t, disk)
}

func TestADatabaseWithoutItsLogIsCorrupt(t *testing.T) {
	disk := exampleDisk(t)
	require.NoError(t, disk.Remove("db/000001.wal"))

	_, err := engine.Open("db", &engine.Options{FS: disk})
	require.ErrorIs(t, err, engine.ErrCorrupt, "STATE says that there is a database, so Open must not start an empty one")
}

func TestADirectoryOfALaterPartIsRefusedAndLeftAlone(t *testing.T) {
	disk := exampleDisk(t)
	require.NoError(t, openOnDisk(t, disk).Close())
	require.NoError(t, state.Write(disk, "db", state.State{Part: 3}))
	before := disk.Fingerprint()

	_, err := engine.Open("db", &engine.Options{FS: disk})
	require.ErrorContains(t, err, "part 3", "part 1 must refuse a directory of part 3")
	require.Equal(t, before, disk.Fingerprint(), "the files must not change")
	require.Zero(t, disk.OpenFiles(), "an Open that fails must give up the lock")
}

func TestTheFirstOpenReportsAFailureOfAnyOperation(t *testing.T) {
	requireEachFailureIsReported(t, simdisk.New, func(disk *simdisk.Disk) {
		require.NoError(t, openOnDisk(t, disk).Close())
	})
}

func TestARecoveryReportsAFailureOfAnyOperation(t *testing.T) {
	withTornTail := func() *simdisk.Disk {
		disk := exampleDisk(t)
		err := disk.Edit("db/000001.wal", func(log []byte) []byte { return append(log, "torn"...) })
		require.NoError(t, err)
		return disk
	}
	requireEachFailureIsReported(t, withTornTail, func(disk *simdisk.Disk) {
		requireExampleData(t, disk)
	})
}

// requireEachFailureIsReported fails the first disk operation of an Open, then the
// second of another, and so on. After each, it calls check with the disk, which works again.
func requireEachFailureIsReported(t *testing.T, newDisk func() *simdisk.Disk, check func(*simdisk.Disk)) {
	t.Helper()
	for nth := 1; ; nth++ {
		disk := newDisk()
		failed := failNthOperation(disk, nth)
		db, err := engine.Open("db", &engine.Options{FS: disk})
		disk.SetHook(nil)
		if *failed == (simdisk.Op{}) {
			require.NoError(t, err, "Open, when nothing fails")
			require.NoError(t, db.Close())
			return
		}

		when := fmt.Sprintf("Open, when its operation %d (%v) fails", nth, *failed)
		require.ErrorIs(t, err, simdisk.ErrIO, when)
		require.NotErrorIs(t, err, engine.ErrCorrupt, when)
		require.NotErrorIs(t, err, engine.ErrInUse, when)
		require.Zero(t, disk.OpenFiles(), "files and locks left open by %s", when)
		check(disk)
	}
}

// failNthOperation makes one operation fail, and notes which it was. It passes over
// closing and removing, whose failure may be harmless.
func failNthOperation(disk *simdisk.Disk, nth int) *simdisk.Op {
	var failed simdisk.Op
	count := 0
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Close || op.Kind == simdisk.Remove {
			return nil
		}
		count++
		if count != nth {
			return nil
		}
		failed = op
		return simdisk.ErrIO
	})
	return &failed
}
