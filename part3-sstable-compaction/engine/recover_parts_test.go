package engine_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/state"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/simdisk"
)

// These tests call the parts of recovery one by one, with more kinds of input than a
// whole directory could have.

// Names and numbers sort differently where the numbers get a seventh digit.
var awkwardFileNumbers = []uint64{1, 7, 999_999, 1_000_000, 1<<32 + 2, 1 << 62}

func TestTheHighestFileNumberIsThatOfAnyLogOrTable(t *testing.T) {
	others := []string{"9000000000000000000.txt", "9000000000000000000.wal.tmp", "9.sst", "LOCK", "MANIFEST"}
	require.Zero(t, engine.HighestFileNumber(nil), "highestFileNumber of no names")
	require.Zero(t, engine.HighestFileNumber(others), "highestFileNumber(%q)", others)

	for _, one := range awkwardFileNumbers {
		for _, other := range awkwardFileNumbers {
			for _, pair := range [][]string{
				{filename.Log(one), filename.Table(other)},
				{filename.Log(one), filename.Log(other)},
				{filename.Table(one), filename.Table(other)},
			} {
				names := slices.Sorted(slices.Values(append(pair, others...)))
				require.Equal(t, max(one, other), engine.HighestFileNumber(names), "highestFileNumber(%q)", names)
			}
		}
	}
}

func TestLogsAreLiveAndNeededByTheirNumbers(t *testing.T) {
	names := []string{"000008.sst", "000009.wal.tmp", "9.wal", "MANIFEST"}
	saved := state.State{Part: 3, Synced: map[string]int64{filename.Manifest: 40}}
	for i, number := range awkwardFileNumbers {
		names = append(names, filename.Log(number))
		if i != 1 {
			saved.Synced[filename.Log(number)] = int64(i % 3 * 25)
		}
	}
	slices.Sort(names)

	for _, firstLive := range append([]uint64{0}, awkwardFileNumbers...) {
		v := &version.Version{Log: firstLive}
		var wantLive, wantNeeded []string
		for _, number := range awkwardFileNumbers {
			name := filename.Log(number)
			size, isListed := saved.Synced[name]
			if number >= firstLive {
				wantLive = append(wantLive, fmt.Sprint(name, " ", size))
			}
			if number == firstLive || (number > firstLive && isListed) {
				wantNeeded = append(wantNeeded, name)
			}
		}
		for i := range 2 * version.NumLevels {
			number := uint64(20 + i)
			v.Levels[i/2] = append(v.Levels[i/2], &table.Meta{Number: number})
			wantNeeded = append(wantNeeded, filename.Table(number))
		}

		input := fmt.Sprintf("if the manifest's Log is %d and STATE has %v", firstLive, saved.Synced)
		require.Equal(t, wantLive, engine.LiveLogs(slices.Clone(names), saved, v), "the live logs of %q, %s", names, input)
		needed := slices.Sorted(slices.Values(engine.NeededFiles(saved, v)))
		require.ElementsMatch(t, wantNeeded, slices.Compact(needed), "the needed files, with tables 20 to 33, %s", input)
	}
}

// directoryOf lets a test write files into the directory of an open DB.
func directoryOf(db *testDB) *handBuiltDir {
	return &handBuiltDir{t: db.t, disk: db.disk}
}

func TestReplayEndsAtTheFirstErrorOfItsVisitor(t *testing.T) {
	db := newTestDB(t, manualWork)
	size := directoryOf(db).writeLog(50, "a=1", "b=1", "c=1")

	for failAt := 1; failAt <= 3; failAt++ {
		visits := 0
		_, err := db.ReplayLog("000050.wal", size, func(record.Write) error {
			visits++
			if visits == failAt {
				return simdisk.ErrFull
			}
			return nil
		})
		require.ErrorIs(t, err, simdisk.ErrFull, "visit has failed at write %d of 3", failAt)
		require.NotErrorIs(t, err, engine.ErrCorrupt, "an error of visit says nothing about the log")
		require.Equal(t, failAt, visits, "the calls of visit, if call %d fails", failAt)
	}
}

func TestEveryMixOfEmptyIntactAndTornLogsIsJudgedRightly(t *testing.T) {
	shapes := []struct {
		name    string
		records int
		isTorn  bool
	}{{"empty", 0, false}, {"intact", 1, false}, {"torn at 0", 1, true}, {"torn at 25", 2, true}}
	const logCount = 4
	numberOf := func(position, shape int) uint64 { return uint64(100 + 10*position + shape) }

	db := newTestDB(t, manualWork)
	d := directoryOf(db)
	for position := range logCount {
		for i, shape := range shapes {
			d.writeLog(numberOf(position, i), slices.Repeat([]string{"a=1"}, shape.records)...)
			if shape.isTorn {
				d.cutOff(filename.Log(numberOf(position, i)), 1)
			}
		}
	}

	// Each two bits of mix pick the shape of one log.
	for mix := range 1 << (2 * logCount) {
		var names, input []string
		var firstTear, want string
		for position := range logCount {
			i := mix >> (2 * position) & 3
			name := filename.Log(numberOf(position, i))
			names = append(names, name)
			input = append(input, name+" "+shapes[i].name)
			if shapes[i].records > 0 {
				want = firstTear
			}
			if shapes[i].isTorn && firstTear == "" {
				firstTear = fmt.Sprintf("%s at offset %d", pathInDB(name), 25*(shapes[i].records-1))
			}
		}

		err := db.CheckLogs(names)
		if want == "" {
			require.NoError(t, err, "checkLogs of %q", input)
			continue
		}
		require.ErrorIs(t, err, engine.ErrCorrupt, "checkLogs of %q", input)
		require.ErrorContains(t, err, want, "checkLogs of %q", input)
	}
	db.requirePublished(0, "after checkLogs, which must apply nothing")
}

func TestAskingWhetherTheMemtableIsFullNeedsNoTreeMutex(t *testing.T) {
	db := newTestDB(t, manualWork)
	requireNoneTakesTheTreeMutex(t, db, db.MemtableIsFullCall())
}

func TestAnEmptyMemtableMakesNoFileAtAll(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.disk.FailNext(simdisk.Create, "", simdisk.ErrFull)

	tables, err := db.WriteMemtable(memtable.New())
	db.disk.SetHook(nil)
	require.NoError(t, err, "writeMemtable must create no file for no entries")
	require.Empty(t, tables)
}

func TestAMemtableMakesOneTableHoweverLargeItIs(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 100, TableSize: 100})
	mem := memtable.New()
	value := make([]byte, 1<<20)
	for i := range 5 {
		mem.Add(keys.New([]byte(numberedKey(i)), keys.Seq(i+1), record.Put), value)
	}
	mem.Add(keys.New([]byte(numberedKey(5)), 6, record.Put), nil)

	tables, err := db.WriteMemtable(mem)
	require.NoError(t, err)
	require.Len(t, tables, 1, "the tables for a memtable of 5 MiB")
	require.Equal(t, numberedKey(5), string(tables[0].Largest), "the table's last key")
}

func TestOnlyALogThatHasBeenCreatedBecomesTheCurrentOne(t *testing.T) {
	db := newTestDB(t, manualWork)
	oldLog, oldNumber := db.CurrentLog()
	for _, kind := range []simdisk.Kind{simdisk.Create, simdisk.SyncDir} {
		db.disk.FailNext(kind, "", simdisk.ErrIO)
		require.ErrorIs(t, db.CreateLog(), simdisk.ErrIO, "createLog, when a %s fails", kind)
		log, number := db.CurrentLog()
		require.Same(t, oldLog, log, "db.log, after a failed %s", kind)
		require.Equal(t, oldNumber, number, "db.logNumber, after a failed %s", kind)
	}

	openBefore := db.disk.OpenFiles()
	require.NoError(t, db.CreateLog())
	require.Equal(t, openBefore+1, db.disk.OpenFiles(), "createLog must leave the earlier log open")
	require.NoError(t, oldLog.Close())
}

func TestAFlushOfRecoveredWritesOnlyReturnsANewVersion(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	manifest := contentsOfDB(t, db.disk)[filename.Manifest]
	before := &version.Version{LastSeq: 7, Log: 9}

	after, err := db.FlushRecoveredWrites(before)
	require.NoError(t, err)
	require.Len(t, after.Levels[0], 1, "L0 of the Version that is returned")
	require.Equal(t, &version.Version{LastSeq: 7, Log: 9}, before, "a Version never changes")
	require.Equal(t, before.LastSeq, after.LastSeq, "the edit only adds a table, so LastSeq must stay")
	require.Equal(t, before.Log, after.Log, "the edit only adds a table, so Log must stay")
	require.Zero(t, db.Stats().MemtableBytes, "the memtable must have been taken")
	require.Zero(t, db.tableCount(), "nothing may be installed")
	require.Equal(t, manifest, contentsOfDB(t, db.disk)[filename.Manifest], "the manifest must stay as it is")
}

func TestALeftoverIsWhatNoneOfTheVersionsNeeds(t *testing.T) {
	db := newTestDB(t, manualWork)
	numbers := []uint64{5, 6, 999_999, 1_000_000, 1<<32 + 5}
	for _, number := range numbers {
		directoryOf(db).writeFile(filename.Log(number), "")
		directoryOf(db).writeFile(filename.Table(number), "")
	}
	temporaries := []string{"MANIFEST.tmp", "000002.wal.tmp", "9000000000.wal.tmp"}
	for _, name := range append(temporaries, "000005.sst.tmp", "5.sst", "notes.tmp") {
		directoryOf(db).writeFile(name, "")
	}
	_, ownLog := db.CurrentLog()

	// Every deletion fails, so each round finds the same files.
	var tried []string
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Kind != simdisk.Remove {
			return nil
		}
		tried = append(tried, filepath.Base(op.Path))
		return simdisk.ErrIO
	})
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var versions []*version.Version
		var logs, named []uint64
		for range 1 + random.IntN(3) {
			v := &version.Version{Log: append(numbers, 0)[random.IntN(len(numbers)+1)]}
			for _, i := range random.Perm(len(numbers))[:random.IntN(3)] {
				level := random.IntN(version.NumLevels)
				v.Levels[level] = append(v.Levels[level], &table.Meta{Number: numbers[i]})
				named = append(named, numbers[i])
			}
			versions = append(versions, v)
			logs = append(logs, v.Log)
		}
		want := slices.Clone(temporaries)
		for _, number := range append(numbers, ownLog) {
			if number < slices.Min(logs) {
				want = append(want, filename.Log(number))
			}
			if number != ownLog && !slices.Contains(named, number) {
				want = append(want, filename.Table(number))
			}
		}

		tried = nil
		db.RemoveLeftovers(versions...)
		require.ElementsMatch(t, want, tried, "the files to delete, if the Versions have the Logs %d and the tables %d", logs, named)
	}
}
