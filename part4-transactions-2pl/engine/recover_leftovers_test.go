package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
)

func TestOpenDeletesLeftoversAndNoOtherFile(t *testing.T) {
	leftovers := []string{"000020.sst", "000021.wal.tmp", "MANIFEST.tmp"}
	usersFiles := []string{"notes.txt", "notes.tmp", "1.wal", "9000.sst", "000001.wal.bak", "009000.txt"}
	d := busyDirectory(t)
	for _, name := range append(leftovers, usersFiles...) {
		d.writeFile(name, "some bytes")
	}

	db := d.open(manualWork)
	contents := contentsOfDB(t, db.disk)
	for _, name := range leftovers {
		require.NotContains(t, contents, name, "Open must delete this leftover")
	}
	for _, name := range usersFiles {
		require.Equal(t, "some bytes", contents[name], "%s is not the engine's file", name)
	}
	require.Less(t, db.durableVersion().Log, uint64(9000), "only logs and tables count for the highest file number")
}

func TestNewFilesGetHigherNumbersThanAllLogsAndTables(t *testing.T) {
	for _, highest := range []string{"000050.sst", "000050.wal", "1000000.sst"} {
		d := busyDirectory(t)
		d.writeFile(highest, "")
		d.disk.SetHook(func(op simdisk.Op) error {
			if op.Is(simdisk.Remove, ".sst") || op.Is(simdisk.Remove, ".wal") {
				return simdisk.ErrBusy
			}
			return nil
		})

		db := d.open(manualWork)
		requireDataOfBusyDirectory(db, "when no leftover can be deleted")
		v := db.durableVersion()
		require.Greater(t, v.Log, filename.Number(highest), "the new log's number, in a directory that has %s", highest)
		require.Greater(t, v.Levels[0][0].Number, filename.Number(highest), "the new table's number, in a directory that has %s", highest)
	}
}

func TestOneLeftoverThatCannotBeDeletedDoesNotSaveTheOthers(t *testing.T) {
	d := busyDirectory(t)
	d.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Remove, "000002.wal") {
			return simdisk.ErrBusy
		}
		return nil
	})

	db := d.open(manualWork)
	require.NotContains(t, db.files(".sst"), pathInDB("000006.sst"), "000002.wal could not be deleted, but this leftover could")
}

func TestOpenDeletesLeftoversBeforeItWritesToAFullDisk(t *testing.T) {
	for _, leftover := range []string{"000020.sst", "000000.wal"} {
		d := newHandBuiltDir(t)
		d.writeLog(1, "a=1")
		d.writeManifest(0, 1)
		d.writeFile(leftover, valueOfSize(5000))
		d.disk.SetCapacity(d.disk.Used())

		requireValue(t, d.open(manualWork), "a", "1", "the disk was full of", leftover)
	}
}

// replacedTables returns a directory whose manifest names table 1 and log 2, and the
// manifest's writer. It also returns an edit that replaces them by table 4 and log 3.
func replacedTables(t *testing.T) (*handBuiltDir, *version.Manifest, version.Edit) {
	t.Helper()
	d := newHandBuiltDir(t)
	before := &version.Version{LastSeq: 1, Log: 2}
	before.Levels[0] = d.writeTable(1, valueEntry("a", 1, "1"))
	d.writeLog(2, "b=2")
	d.writeLog(3)
	manifest, err := version.CreateManifest(d.disk, pathInDB(filename.Manifest), before)
	require.NoError(t, err)

	edit := version.Edit{Removed: []uint64{1}, LastSeq: 2, Log: 3}
	edit.Added[1] = d.writeTable(4, valueEntry("a", 1, "1"), valueEntry("b", 2, "2"))
	return d, manifest, edit
}

func requireDataOfReplacedTables(db *testDB, history string) {
	db.t.Helper()
	requireValue(db.t, db, "a", "1", history)
	requireValue(db.t, db, "b", "2", history)
	db.requirePublished(2, history)
}

// directoryWithALastEdit is replacedTables with its edit at the very end of the manifest.
// So Latest has table 4 and log 3, and Previous has table 1 and log 2.
func directoryWithALastEdit(t *testing.T) *handBuiltDir {
	t.Helper()
	d, manifest, edit := replacedTables(t)
	require.NoError(t, manifest.Record(edit, new(version.Version).Apply(edit)))
	require.NoError(t, manifest.Close())
	require.NoError(t, d.disk.Edit(pathInDB(filename.Manifest), func(data []byte) []byte {
		return data[:manifest.SyncedSize()]
	}))
	return d
}

func TestOnlyTheLatestVersionSaysWhichFilesAreNeededAndLive(t *testing.T) {
	for _, readOnly := range []bool{false, true} {
		opts := engine.Options{ManualWork: true, ReadOnly: readOnly}
		for _, name := range []string{"000001.sst", "000002.wal"} {
			d := directoryWithALastEdit(t)
			require.NoError(t, d.disk.Remove(pathInDB(name)))
			requireDataOfReplacedTables(d.open(opts), "without "+name+", which the manifest's last edit has replaced")
		}

		d := directoryWithALastEdit(t)
		d.writeState(3, map[string]int64{"000002.wal": 25})
		d.cutOff("000002.wal", 1)
		requireDataOfReplacedTables(d.open(opts), "with damage in 000002.wal, which the manifest's last edit has replaced")
	}

	for _, name := range []string{"000004.sst", "000003.wal"} {
		d := directoryWithALastEdit(t)
		require.NoError(t, d.disk.Remove(pathInDB(name)))
		d.requireCorruption(name, name+" is missing, and only the manifest's last edit names it")
	}
}

// Open reads the edit from the operating system's cache, and a power cut takes it back.
func TestOpenKeepsTheFilesFromBeforeAnEditThatMayBeUnsynced(t *testing.T) {
	d, manifest, edit := replacedTables(t)
	d.disk.FailNext(simdisk.Sync, filename.Manifest, simdisk.ErrIO)
	require.Error(t, manifest.Record(edit, new(version.Version).Apply(edit)))
	require.NoError(t, manifest.Close())

	var db *testDB
	requireSafeAtEachStep(t, d.disk, func() { db = d.open(manualWork) }, requireDataOfReplacedTables)
	require.Equal(t, []string{pathInDB("000004.sst")}, db.files(".sst"), "table 1 must go once the new manifest is durable")
}

// Open reads the new manifest, and a power cut brings the old one back.
func TestOpenMakesTheNameOfTheManifestDurableBeforeItDeletes(t *testing.T) {
	d, manifest, edit := replacedTables(t)
	require.NoError(t, manifest.Close())
	d.disk.FailNext(simdisk.SyncDir, dbDir, simdisk.ErrIgnore)
	d.writeManifest(edit.LastSeq, edit.Log, edit.Added[:]...)

	requireSafeAtEachStep(t, d.disk, func() { d.open(manualWork) }, requireDataOfReplacedTables)
}

func TestTheSizeOfTheOldManifestIsNotHeldAgainstAShorterNewOne(t *testing.T) {
	d, manifest, edit := replacedTables(t)
	require.NoError(t, manifest.Record(edit, new(version.Version).Apply(edit)))
	require.NoError(t, manifest.Close())
	d.writeState(3, map[string]int64{filename.Manifest: manifest.SyncedSize()})

	requireSafeAtEachStep(t, d.disk, func() { d.open(manualWork) }, requireDataOfReplacedTables)
}

func TestTheFirstManifestDoesNotReplaceAForeignFile(t *testing.T) {
	d := part2Directory(t)
	d.writeFile(filename.Manifest, "what is on the ship")
	before := contentsOfDB(t, d.disk)

	db, err := engine.Open(dbDir, &engine.Options{FS: d.disk})
	if err == nil {
		_ = db.Close()
	}
	require.Error(t, err, "a directory of part 2 has a MANIFEST that is not ours")
	require.Equal(t, before, contentsOfDB(t, d.disk), "Open must leave the directory as it is")
}
