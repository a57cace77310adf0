package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

// replaceLog cuts the power, and puts records with the given payloads in place of the
// WAL's own. It returns the WAL's path.
func (db *testDB) replaceLog(payloads ...string) string {
	db.t.Helper()
	db.powerOff(simdisk.Loss{})
	path := db.files(".wal")[0]
	log, err := wal.Create(db.disk, path)
	require.NoError(db.t, err)
	for _, payload := range payloads {
		require.NoError(db.t, log.Append([]byte(payload)))
	}
	require.NoError(db.t, log.Sync())
	require.NoError(db.t, log.Close())
	return path
}

func TestRecoveryReadsAllThreeKindsOfRecordFromOneLog(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.replaceLog(
		"\x01\x01b\x010", // PUT b 0
		"\x03\x03"+"\x01\x01a\x011"+"\x02\x01b"+"\x01\x01c\x012", // PUT a 1, DELETE b, PUT c 2
		"\x03\x00",  // a transaction with no writes
		"\x02\x01a", // DELETE a
	)

	db.open()

	requireAbsent(t, db, "a", "a DELETE record must replay after a TRANSACTION record")
	requireAbsent(t, db, "b", "a TRANSACTION record must replay after a PUT record")
	requireValue(t, db, "c", "2", "every write of a TRANSACTION record must replay")
}

func TestAnIntactRecordThatIsNoTransactionIsCorruption(t *testing.T) {
	db := newTestDB(t, manualWork)
	const good = "\x02\x01a"
	const lacksAWrite = "\x03\x02" + "\x01\x01a\x011"
	path := db.replaceLog(good, lacksAWrite)

	db.requireOpenReportsCorruption(fmt.Sprintf("%s at offset %d", path, wal.HeaderSize+len(good)))
}

func TestABatchIsWholeOrAbsentAfterAPowerCutAtAnyStep(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.write(batchOfPuts("old", "a", "b", "c"))

	images := enginetest.CrashesDuring(db.disk, func() {
		db.write(batchOfPuts("new", "a", "b", "c"))
	})

	require.NotEmpty(t, images)
	for _, image := range images {
		recovered := newTestDBOn(t, image, manualWork)
		first := get(t, recovered, "a")
		requireValue(t, recovered, "b", first, `after a power cut, "b" must be from the same batch as "a"`)
		requireValue(t, recovered, "c", first, `after a power cut, "c" must be from the same batch as "a"`)
	}
}

func TestReplayVisitsEveryWriteInOrderUntilTheFirstError(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.write(batchOfPuts("1", "c", "a", "c"))
	db.delete("d")
	db.write(batchOfPuts("1", "b", "e"))
	all := []string{"c", "a", "c", "d", "b", "e"}

	for failAt := range len(all) + 1 {
		var visited []string
		err := db.ReplayNewestLog(func(w record.Write) error {
			visited = append(visited, string(w.Key))
			if len(visited) == failAt {
				return simdisk.ErrFull
			}
			return nil
		})

		if failAt == 0 {
			require.NoError(t, err, "replay")
			require.Equal(t, all, visited, "the keys that replay visits")
			continue
		}
		require.Equal(t, all[:failAt], visited, "the keys that replay visits, when visit number %d fails", failAt)
		require.ErrorIs(t, err, simdisk.ErrFull, "replay must return the error of visit number %d", failAt)
		require.NotErrorIs(t, err, engine.ErrCorrupt, "an error of visit is no corruption")
	}
}

func TestRecoveryStopsAtAnErrorInTheMiddleOfABatch(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, MemtableSize: 1000})
	value := valueOfSize(2000)
	batch := batchOfPuts(value, "a", "b")
	batch.Put([]byte("c"), nil)
	db.write(batch)
	db.powerOff(simdisk.Loss{})

	// The batch's first write fills a memtable, so recovery has to write a table there.
	db.disk.FailNext(simdisk.Create, ".sst", simdisk.ErrFull)
	db.opts.FS = db.disk
	opened, err := engine.Open(dbDir, &db.opts)
	if err == nil {
		db.DB = opened // The end of the test closes it.
	}
	require.ErrorIs(t, err, simdisk.ErrFull, "replay must return the error of visit")

	db.open()
	requireValue(t, db, "a", value, "the next Open must recover the whole batch")
	requireValue(t, db, "c", "", "the next Open must recover the whole batch")
}
