package engine_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/memtable"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestANewDatabaseHasAManifestThatNamesItsOneLog(t *testing.T) {
	db := newTestDB(t, manualWork)

	v := db.durableVersion()
	require.Equal(t, []string{pathInDB(filename.Log(v.Log))}, db.files(".wal"), "the manifest's Log must name the only log")
	require.Zero(t, v.LastSeq, "LastSeq, before any write")
	require.Empty(t, db.files(".sst"), "an empty memtable must make no table")
	require.GreaterOrEqual(t, db.durableState().Part, 3, "STATE must keep parts 1 and 2 out")
}

func TestTakingTheMemtableIsGuardedByTheTreeMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireEachTakesTheTreeMutex(t, db, db.TakeMemtableCall())
}

func TestAMemtableIsWrittenAsOneTableThatIsDurableWithItsName(t *testing.T) {
	db := newTestDB(t, manualWork)
	mem := memtable.New()
	for i := range 300 {
		mem.Add(keys.New([]byte(numberedKey(i)), keys.Seq(i+1), record.Put), []byte(valueOfSize(50)))
	}

	tables, err := db.WriteMemtable(mem)
	require.NoError(t, err)
	require.Len(t, tables, 1, "a memtable with 300 entries must make one table")
	meta := tables[0]
	require.Equal(t, "key000000 to key000299", fmt.Sprintf("%s to %s", meta.Smallest, meta.Largest))
	require.Equal(t, meta.Size, db.Stats().TableBytes, "TableBytes must count the table")

	name := filename.Table(meta.Number)
	afterPowerCut := contentsOfDB(t, db.disk.AfterCrash(simdisk.Loss{}))
	require.EqualValues(t, meta.Size, len(afterPowerCut[name]), "the size of %s, after a power cut right after writeMemtable", name)

	tables, err = db.WriteMemtable(mem)
	require.NoError(t, err)
	require.Greater(t, tables[0].Number, meta.Number, "a second table must get a new number")
	require.Equal(t, 2*meta.Size, db.Stats().TableBytes, "TableBytes must count both tables")
}

func TestOpenTurnsTheLogIntoATableAndStartsANewLog(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("pear", "green")
	db.put("apple", "red")
	oldLogs := db.files(".wal")
	db.close()
	db.open()

	require.Equal(t, []string{"apple@2=red", "pear@1=green"}, db.versionsInTables(), "the entries in tables, after two puts and a reopening")
	require.Zero(t, db.Stats().MemtableBytes, "the memtable must start empty")
	v := db.durableVersion()
	require.Len(t, v.Levels[0], 1, "the manifest must name the table, in L0")
	require.EqualValues(t, 2, v.LastSeq, "the manifest's LastSeq")
	require.Equal(t, []string{pathInDB(filename.Log(v.Log))}, db.files(".wal"), "only the log that the manifest names may be left")
	require.NotEqual(t, oldLogs, db.files(".wal"), "the new log must have a new number")
}

func TestSequenceNumbersGoOnFromWhereTheTablesEnd(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")
	db.crashAndRecover(simdisk.Loss{})
	db.crashAndRecover(simdisk.Loss{})
	db.requirePublished(2, "after two puts and two recoveries, of which the second found an empty log")

	db.put("a", "3")
	db.delete("b")
	db.crashAndRecover(simdisk.Loss{})
	require.Equal(t, []string{"a@3=3", "a@1=1", "b@4 tombstone", "b@2=2"}, db.versionsInTables())
	requireValue(t, db, "a", "3")
	requireAbsent(t, db, "b")
}

func TestRecoveryStartsANewTableAsSoonAsTheMemtableIsFull(t *testing.T) {
	const entrySize = 98
	for memtableSize, wantTables := range map[int64]int{2 * entrySize: 3, 2*entrySize + 1: 2} {
		d := newHandBuiltDir(t)
		d.writeLog(1, "a=1", "b=1", "c=1")
		d.writeLog(2, "d=1", "e=1", "f=1")
		d.writeManifest(0, 1)

		db := d.open(engine.Options{ManualWork: true, MemtableSize: memtableSize})
		require.Equal(t, wantTables, db.Stats().Levels[0].Tables, "tables for 6 entries of 98 bytes, with a MemtableSize of %d", memtableSize)
		require.Len(t, db.versionsInTables(), 6, "each write must be in exactly one table")
	}
}

func TestLogsAreReplayedInTheOrderOfTheirNumbers(t *testing.T) {
	d := newHandBuiltDir(t)
	d.writeLog(999_998, "a=first", "b=first")
	d.writeLog(999_999, "a=second", "b=second")
	d.writeLog(1_000_000, "a=third")
	d.writeManifest(0, 999_998)

	db := d.open(manualWork)
	requireValue(t, db, "a", "third", "1000000.wal is newer than 999999.wal, though its name sorts first")
	requireValue(t, db, "b", "second", "999999.wal is newer than 999998.wal")
}

func TestRecoveryWorksWhereverTheNumbersGetASeventhDigit(t *testing.T) {
	for first := uint64(999_994); first <= 1_000_000; first++ {
		d := newHandBuiltDir(t)
		d.writeLog(first, "a=flushed long ago")
		old := d.writeTable(first+1, valueEntry("a", 2, "table"))
		d.writeLog(first+2, "b=older log")
		d.writeLog(first+3, "b=newer log")
		d.writeLog(first + 4)
		d.writeFile(filename.Table(first+5), "a leftover")
		d.writeManifest(2, first+2, old)

		for _, readOnly := range []bool{true, false} {
			input := fmt.Sprintf("with files %d to %d, of which the last log is empty (ReadOnly: %v)", first, first+5, readOnly)
			db := d.open(engine.Options{ManualWork: true, ReadOnly: readOnly})
			requireValue(t, db, "a", "table", input)
			requireValue(t, db, "b", "newer log", input)
			db.requirePublished(4, input)
			_, logNumber := db.CurrentLog()
			if readOnly {
				require.Equal(t, first+4, logNumber, "db.logNumber %s", input)
			} else {
				view, err := db.TakeView()
				require.NoError(t, err)
				require.Greater(t, view.Version.Levels[0][0].Number, first+5, "the new table's number, %s", input)
				require.Equal(t, logNumber, view.Version.Log, "Log of the tree's Version, %s", input)
				require.EqualValues(t, 4, view.Version.LastSeq, "LastSeq of the tree's Version, %s", input)
				require.Len(t, db.files(".wal"), 1, "the logs that are left, %s", input)
			}
			db.close()
		}
	}
}

// busyDirectory has something of everything that recovery has to deal with.
func busyDirectory(t *testing.T) *handBuiltDir {
	t.Helper()
	d := newHandBuiltDir(t)
	deep := d.writeTable(1, valueEntry("a", 1, "L2"), valueEntry("b", 2, "L2"), valueEntry("c", 3, "L2"))
	d.writeLog(2, "b=flushed long ago")
	shallow := d.writeTable(4, valueEntry("b", 5, "L0"))
	olderSize := d.writeLog(3, "d=older log", "e=older log", "c")
	d.writeLog(5, "d=newer log", "e", "torn=1")
	d.cutOff("000005.wal", 1)
	d.writeTable(6, valueEntry("a", 6, "in no manifest"))
	d.writeManifest(5, 3, shallow, nil, deep)
	d.writeState(3, map[string]int64{"000002.wal": 43, "000003.wal": olderSize, "000005.wal": 0})
	return d
}

func requireDataOfBusyDirectory(db *testDB, history string) {
	db.t.Helper()
	requireValue(db.t, db, "a", "L2", history)
	requireValue(db.t, db, "b", "L0", history)
	requireAbsent(db.t, db, "c", history)
	requireValue(db.t, db, "d", "newer log", history)
	requireAbsent(db.t, db, "e", history)
	requireAbsent(db.t, db, "torn", history)
	db.requirePublished(10, history)
}

// twoEntriesEach makes recovery write several tables.
var twoEntriesEach = engine.Options{ManualWork: true, MemtableSize: 150}

func TestOpenPutsTheLiveLogsOnTopOfTheOldTables(t *testing.T) {
	db := busyDirectory(t).open(twoEntriesEach)
	requireDataOfBusyDirectory(db, "after the first Open")
	require.Equal(t, 1, db.Stats().Levels[2].Tables, "a table must stay in its level")
	require.Len(t, db.files(".sst"), db.tableCount(), "only the manifest's tables may be left")
	require.Len(t, db.files(".wal"), 1, "only the new log may be left")

	db.close()
	db.open()
	requireDataOfBusyDirectory(db, "after the second Open")
}

func TestReadOnlyKeepsAllRecoveredWritesInMemory(t *testing.T) {
	d := busyDirectory(t)
	d.disk.SetHook(func(op simdisk.Op) error {
		if !op.OnlyReads() {
			t.Errorf("a ReadOnly DB must not change the disk, but it tried %q", op)
		}
		return nil
	})
	opts := twoEntriesEach
	opts.ReadOnly = true
	db := d.open(opts)

	requireDataOfBusyDirectory(db, "under ReadOnly")
	name, err := db.InspectLog(func(engine.LogRecord) {})
	require.NoError(t, err, "db.logNumber must be that of the newest log")
	require.Equal(t, "000005.wal", name, "db.logNumber must be that of the newest log")
}

func TestRecoverySurvivesAPowerCutAtEachStep(t *testing.T) {
	d := busyDirectory(t)
	requireSafeAtEachStep(t, d.disk, func() { d.open(twoEntriesEach) }, requireDataOfBusyDirectory)
}

func TestRecoveryReportsAFailureAtEachStepAndLosesNothing(t *testing.T) {
	for _, readOnly := range []bool{true, false} {
		requireOpenCopesWithEachFailure(t, busyDirectory(t).disk, readOnly, requireDataOfBusyDirectory)
	}
}

// requireOpenCopesWithEachFailure opens one copy of a disk after another. In the first
// the first operation fails, in the second the second, and so on.
func requireOpenCopesWithEachFailure(t *testing.T, original *simdisk.Disk, readOnly bool, check func(*testDB, string)) {
	t.Helper()
	for nth := 1; ; nth++ {
		disk := original.AfterCrash(keepEverything)
		failed := failNthOperation(disk, nth)
		opts := twoEntriesEach
		opts.FS = disk
		opts.ReadOnly = readOnly
		db, err := engine.Open(dbDir, &opts)
		disk.SetHook(nil)

		history := fmt.Sprintf("after operation %d of an Open, %q, has failed", nth, failed)
		if err == nil {
			check(&testDB{DB: db, t: t, disk: disk}, history)
			require.NoError(t, db.Close(), history)
		}
		if failed.Kind == "" {
			require.NoError(t, err, "Open, with no failure")
			return
		}
		if err != nil || mustBeReported(*failed) {
			require.ErrorIs(t, err, simdisk.ErrIO, "Open must return the disk's error %s", history)
		}
		if failed.Kind != simdisk.Close {
			require.Zero(t, disk.OpenFiles(), "no file may stay open %s", history)
		}
		if !failed.OnlyReads() || err == nil {
			requireOpensAndPasses(t, disk, history, check)
		}
	}
}

// part2Directory is what the engine of part 2 leaves when it is closed.
func part2Directory(t *testing.T) *handBuiltDir {
	t.Helper()
	d := newHandBuiltDir(t)
	size := d.writeLog(1, "a=1", "b=2", "a")
	d.writeState(2, map[string]int64{"000001.wal": size})
	return d
}

func requireDataOfPart2Directory(db *testDB, history string) {
	db.t.Helper()
	requireAbsent(db.t, db, "a", history)
	requireValue(db.t, db, "b", "2", history)
	db.requirePublished(3, history)
}

func TestADirectoryOfPart2IsTakenOverWhereverThePowerFails(t *testing.T) {
	d := part2Directory(t)
	var db *testDB
	requireSafeAtEachStep(t, d.disk, func() { db = d.open(manualWork) }, requireDataOfPart2Directory)
	require.GreaterOrEqual(t, db.durableState().Part, 3, "once Open has returned, STATE must keep part 2 out")
}

func TestADirectoryOfPart2IsTakenOverWhateverFails(t *testing.T) {
	requireOpenCopesWithEachFailure(t, part2Directory(t).disk, false, requireDataOfPart2Directory)
}

// The finished engines of parts 2 and 3 made the same 307 writes, and were then killed.
func TestOpenReadsTheDirectoriesThatOtherEnginesWrote(t *testing.T) {
	for _, stored := range []string{"testdata/format2-part2", "testdata/format2-part3"} {
		db := newTestDBOn(t, enginetest.DiskWith(t, dbDir, os.DirFS(stored)), manualWork)
		requireValue(t, db, "name", "Alice", stored)
		requireValue(t, db, "empty", "", stored)
		requireAbsent(t, db, "deleted", stored)
		requireValue(t, db, "key-0000001", "changed", stored)
		requireAbsent(t, db, "key-0000002", stored)
		requireValue(t, db, "key-0000300", "value-300", stored)
		db.requirePublished(307, "in "+stored)
	}
}
