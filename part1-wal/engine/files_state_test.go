package engine_test

import (
	"fmt"
	"testing"
	"testing/fstest"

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

func TestAReadOnlyOpenReportsAFailureOfAnyOperation(t *testing.T) {
	for nth := 1; ; nth++ {
		disk := exampleDisk(t)
		failed := failNthOperation(disk, nth)
		db, err := engine.Open("db", &engine.Options{FS: disk, ReadOnly: true})
		if *failed == (simdisk.Op{}) {
			require.NoError(t, err, "Open, when nothing fails")
			require.NoError(t, db.Close())
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "a ReadOnly Open, when %v fails", *failed)
		require.NotErrorIs(t, err, engine.ErrInUse, "a ReadOnly Open, when %v fails", *failed)
		require.Zero(t, disk.OpenFiles(), "files and locks left open, after %v has failed", *failed)
	}
}

func TestStateStaysAsItWasIfTheLogCannotBeSynced(t *testing.T) {
	disk := exampleDisk(t)
	db, err := engine.Open("db", &engine.Options{FS: disk, NoSync: true})
	require.NoError(t, err)
	makeExampleWrites(t, db)

	disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.ErrorIs(t, db.Close(), simdisk.ErrIO)
	require.Equal(t, exampleState, string(contentOf(t, disk, "STATE")), "STATE, after a Close that could not sync the log")
}

func TestEveryRecoverySavesTheState(t *testing.T) {
	for _, synced := range []map[string]int64{nil, {"000001.wal": 25}, {"000000.wal": 999, "000001.wal": 80, "000002.wal": 999}} {
		for _, noSync := range []bool{false, true} {
			disk := exampleDisk(t)
			require.NoError(t, state.Write(disk, "db", state.State{Part: 1, Synced: synced}))
			db, err := engine.Open("db", &engine.Options{FS: disk, NoSync: noSync})
			require.NoError(t, err, "Open of a log of 80 bytes, when STATE has the sizes %v", synced)

			crashed := disk.AfterCrash(simdisk.Loss{})
			require.NoError(t, db.Close())
			require.Equal(t, exampleState, string(contentOf(t, crashed, "STATE")), "STATE after Open with NoSync %v, when it had the sizes %v", noSync, synced)
			requireExampleData(t, crashed)
		}
	}
}

func TestAReadOnlyOpenAlsoKnowsWhatWasSynced(t *testing.T) {
	disk := exampleDisk(t)
	require.NoError(t, disk.Edit("db/000001.wal", func(log []byte) []byte { return log[:79] }))
	_, err := engine.Open("db", &engine.Options{FS: disk, ReadOnly: true})
	require.ErrorIs(t, err, engine.ErrCorrupt, "a ReadOnly Open of a log of 79 bytes, when STATE says 80")
}

func TestOnlyThePartSaysWhetherADatabaseIsNew(t *testing.T) {
	disk := exampleDisk(t)
	require.NoError(t, state.Write(disk, "db", state.State{}))
	db := openOnDisk(t, disk)
	require.Empty(t, contentOf(t, disk, "000001.wal"), "the log, after Open has found a STATE of part 0")

	require.NoError(t, db.Close())
	require.NoError(t, disk.Remove("db/000001.wal"))
	_, err := engine.Open("db", &engine.Options{FS: disk})
	require.ErrorIs(t, err, engine.ErrCorrupt, "Open, when STATE has part 1 and the size 0, and there is no log")
}

func TestANewDatabaseIsDurableOnceOpenHasReturned(t *testing.T) {
	for _, noSync := range []bool{false, true} {
		// An earlier process made the directory, and died before it could sync its name.
		disk := simdisk.New()
		require.NoError(t, disk.Mkdir("db"))
		db, err := engine.Open("db", &engine.Options{FS: disk, NoSync: noSync})
		require.NoError(t, err)

		saved, err := state.Read(disk.AfterCrash(simdisk.Loss{}), "db", 1)
		require.NoError(t, err, "reading STATE, after Open with NoSync %v and a power cut", noSync)
		require.Equal(t, 1, saved.Part, "the part in STATE, after Open with NoSync %v and a power cut", noSync)
		require.NoError(t, db.Close())
	}
}

func TestADirectoryThatIsRefusedIsNeverLocked(t *testing.T) {
	laterPart := simdisk.New()
	require.NoError(t, laterPart.Mkdir("db"))
	require.NoError(t, state.Write(laterPart, "db", state.State{Part: 2}))

	disks := map[string]*simdisk.Disk{"a STATE of part 2": laterPart}
	for _, name := range []string{"photo.jpg", "LOCKS", "MYLOCK", "lock", "000001.wal", "STATE"} {
		disks["an empty file "+name] = enginetest.DiskWith(t, "db", fstest.MapFS{name: {}})
	}
	for holds, disk := range disks {
		disk.SetHook(func(op simdisk.Op) error {
			if op.Kind == simdisk.Lock || op.Kind == simdisk.LockShared {
				t.Errorf("a directory that holds only %s must be refused before it is locked, and Open tried: %v", holds, op)
			}
			return nil
		})
		for _, readOnly := range []bool{false, true} {
			_, err := engine.Open("db", &engine.Options{FS: disk, ReadOnly: readOnly})
			require.Error(t, err, "Open with ReadOnly %v, of a directory that holds only %s", readOnly, holds)
		}
	}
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
		require.NotErrorIs(t, err, engine.ErrNoDatabase, when)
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
