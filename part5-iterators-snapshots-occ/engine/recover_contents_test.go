package engine_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
	"example.com/terrace/shared/simdisk"
)

func TestOpenNamesANeededFileThatIsMissing(t *testing.T) {
	for _, missing := range []struct{ name, why string }{
		{"MANIFEST", "STATE says part 3"},
		{"000004.sst", "the manifest has it in L0"},
		{"000001.sst", "the manifest has it in L2"},
		{"000003.wal", "the manifest and STATE name it"},
		{"000005.wal", "STATE names it, with 0 bytes"},
	} {
		d := busyDirectory(t)
		require.NoError(t, d.disk.Remove(pathInDB(missing.name)))
		d.requireCorruption(missing.name, fmt.Sprintf("%s is missing, though %s", missing.name, missing.why))
	}

	d := newHandBuiltDir(t)
	d.writeManifest(0, 7)
	d.requireCorruption("000007.wal", "000007.wal is missing, and only the manifest names it")

	d = part2Directory(t)
	require.NoError(t, d.disk.Remove(pathInDB("000001.wal")))
	d.requireCorruption("000001.wal", "the log of a directory of part 2 is missing")
}

func TestAFlushedLogMayBeMissingOrDamaged(t *testing.T) {
	d := busyDirectory(t)
	require.NoError(t, d.disk.Remove(pathInDB("000002.wal")))
	requireDataOfBusyDirectory(d.open(manualWork), "without 000002.wal, which STATE names and the manifest does not need")

	d = busyDirectory(t)
	d.cutOff("000002.wal", 1)
	requireDataOfBusyDirectory(d.open(manualWork), "with damage in 000002.wal, which the manifest does not need")
}

func TestEachLogIsHeldToItsSizeInState(t *testing.T) {
	const recordSize = 25
	for _, name := range []string{"000001.wal", "000002.wal"} {
		d := newHandBuiltDir(t)
		d.writeLog(1, "a=1", "b=1")
		d.writeLog(2, "c=1", "d=1")
		d.writeManifest(0, 1)
		d.writeState(3, map[string]int64{"000001.wal": 2 * recordSize, "000002.wal": 2 * recordSize})
		d.writeFile("000009.sst", "a leftover")

		d.cutOff(name, recordSize)
		d.requireCorruption(name+" at offset 25", name+" has 25 bytes, and STATE says 50")
	}
}

func TestATornTailIsCorruptionIfALaterLogHasBytes(t *testing.T) {
	for _, later := range []string{"a record", "one torn byte"} {
		for _, hasEmptyLogBetween := range []bool{false, true} {
			d := newHandBuiltDir(t)
			d.writeLog(1, "a=1", "b=1")
			d.cutOff("000001.wal", 24)
			if hasEmptyLogBetween {
				d.writeLog(2)
			}
			d.writeLog(3, "c=1")
			if later == "one torn byte" {
				d.cutOff("000003.wal", 24)
			}
			d.writeManifest(0, 1)

			input := fmt.Sprintf("log 1 has a torn tail, and log 3 has %s (an empty log 2: %v)", later, hasEmptyLogBetween)
			d.requireCorruption("000001.wal at offset 25", input)
		}
	}
}

func TestATornTailIsDroppedIfAllLaterLogsAreEmpty(t *testing.T) {
	d := newHandBuiltDir(t)
	d.writeLog(1, "a=1")
	d.writeLog(2, "b=1", "torn=1")
	d.cutOff("000002.wal", 1)
	d.writeLog(3)
	d.writeManifest(0, 1)

	db := d.open(manualWork)
	requireValue(t, db, "a", "1")
	requireValue(t, db, "b", "1")
	requireAbsent(t, db, "torn")
}

func TestARecordThatIsNoWriteIsCorruptionInAnyLog(t *testing.T) {
	d := newHandBuiltDir(t)
	d.writeLog(1, "a=1")
	size := d.writeLog(2, "b=1")
	log, err := wal.Resume(d.disk, pathInDB("000002.wal"), size)
	require.NoError(t, err)
	require.NoError(t, log.Append([]byte{0xee}))
	require.NoError(t, log.Close())
	d.writeManifest(0, 1)

	d.requireCorruption("000002.wal at offset 25", "the second record of log 2 has good checksums, and the payload ee")
}

func TestCloseRecordsTheSizesOfTheLogAndTheManifest(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.close()

	logName := filename.Log(db.durableVersion().Log)
	manifestSize := int64(len(contentsOfDB(t, db.disk)[filename.Manifest]))
	want := map[string]int64{logName: 25, filename.Manifest: manifestSize}
	require.Equal(t, want, db.durableState().Synced, "the sizes in STATE, after one put and Close")
}

func TestTheManifestIsHeldToItsSizeInState(t *testing.T) {
	d := newHandBuiltDir(t)
	d.writeLog(1, "a=1")
	d.writeManifest(0, 1)
	size := int64(len(contentsOfDB(t, d.disk)[filename.Manifest]))
	d.writeState(3, map[string]int64{filename.Manifest: size + 30})

	d.requireCorruption(filename.Manifest, "the manifest is 30 bytes shorter than STATE says")
}

// A power cut in the middle of a recovery must not make the next one less careful.
func TestStateKeepsTheSizesOfTheLogsWhileTheyAreNeeded(t *testing.T) {
	d := part2Directory(t)
	db := &testDB{t: t, disk: d.disk}
	before := db.durableState()
	checked := false
	d.disk.OnNext(simdisk.Create, "MANIFEST.tmp", func() error {
		require.Equal(t, before, db.durableState(), "STATE, just before the first manifest is written")
		checked = true
		return nil
	})

	d.open(manualWork)
	require.True(t, checked, "Open must write a manifest")
}

// statesDuringOpen opens a disk. It returns what STATE says when the first table, log or
// manifest is created, and what it says at the end.
func statesDuringOpen(t *testing.T, disk *simdisk.Disk) (prepared, final state.State) {
	t.Helper()
	onDisk := &testDB{t: t, disk: disk}
	hasWrittenState := false
	disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Create, "STATE.tmp") {
			hasWrittenState = true
		} else if op.Kind == simdisk.Create {
			disk.SetHook(nil)
			require.True(t, hasWrittenState, "Open must always write STATE before it comes to %q", op)
			prepared = onDisk.durableState()
		}
		return nil
	})
	db := newTestDBOn(t, disk, manualWork)
	return prepared, db.durableState()
}

func TestOpenChangesStateInTwoSteps(t *testing.T) {
	prepared, final := statesDuringOpen(t, simdisk.New())
	require.Zero(t, prepared.Part, "the part in STATE, while a new database has no manifest")
	thisPart := final.Part

	logSizes := map[string]int64{"000000.wal": 9, "000001.wal": 25, "000002.wal": 0}
	for part := 1; part <= thisPart; part++ {
		for _, hasManifestSize := range []bool{false, true} {
			d := newHandBuiltDir(t)
			d.writeLog(1, "a=1")
			d.writeLog(2)
			sizes := maps.Clone(logSizes)
			if part >= 3 {
				d.writeManifest(0, 1)
			}
			if part >= 3 && hasManifestSize {
				sizes[filename.Manifest] = 1
			}
			d.writeState(part, sizes)

			prepared, final := statesDuringOpen(t, d.disk)
			input := fmt.Sprintf("STATE had part %d and the sizes %v", part, sizes)
			require.Equal(t, part, prepared.Part, "%s; the part, when recovery begins to write", input)
			require.Equal(t, logSizes, prepared.Synced, "%s; the sizes, when recovery begins to write", input)
			require.Equal(t, thisPart, final.Part, "%s; the part after Open", input)
			if part == thisPart {
				require.Equal(t, prepared, final, "%s, so recordThisPart must do nothing", input)
			} else {
				require.Empty(t, final.Synced, "%s; the sizes after Open", input)
			}
		}
	}
}
