package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestAMissingFileIsCorruption(t *testing.T) {
	for _, extension := range []string{".wal", ".sst"} {
		t.Run(extension, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			db.put("a", "1")
			db.flush()
			db.put("b", "2")
			db.powerOff(simdisk.Loss{Names: simdisk.NamesKept})

			path := db.files(extension)[0]
			require.NoError(t, db.disk.Remove(path))

			db.requireOpenReportsCorruption(path)
		})
	}
}

// Creates, renames and removes reach the disk in any order until the directory
// is synced.
func TestAnySubsetOfUnsyncedDirectoryChangesWillDo(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("b", "2")

	images := enginetest.CrashesDuring(db.disk, func() {
		// Twenty compactions are enough for the manifest to be rewritten.
		for range 20 {
			db.compact()
		}
	})

	db.requireRecoveryFromEach(images, map[string]string{"a": "1", "b": "2"})
}

// Open has to write before it returns. On a full disk it must make room first.
func TestOpenClearsTheOutputOfACompactionThatFilledTheDisk(t *testing.T) {
	db := newTestDB(t, manualWork)
	for i := range 100 {
		db.put(numberedKey(i), valueOfSize(1000))
	}
	db.put("last", "1")
	db.flush()

	// The disk has room for only half of the compaction's output.
	tableSize := db.Stats().Levels[0].Bytes
	db.disk.SetCapacity(db.disk.Used() + tableSize/2)
	require.ErrorIs(t, db.Compact(), simdisk.ErrFull, "Compact must report the full disk")
	require.ErrorIs(t, db.Close(), simdisk.ErrFull, "Close must report the earlier failure")

	db.open()
	db.put("more", "2")
	requireValue(t, db, "last", "1")
	requireValue(t, db, "more", "2")
}

func TestOpenClearsCompactedTablesThatWereNotYetDeleted(t *testing.T) {
	db := newTestDB(t, manualWork)
	value := valueOfSize(10_000)
	db.put("a", value)
	db.flush()

	// The compaction's input stays on the disk, as if a reader still had it open.
	db.disk.FailNext(simdisk.Remove, ".sst", simdisk.ErrBusy)
	db.compact()

	db.disk.SetCapacity(db.disk.Used())
	err := db.Put([]byte("b"), []byte(valueOfSize(100_000)))
	require.ErrorIs(t, err, simdisk.ErrFull, "Put must report the full disk")
	require.ErrorIs(t, db.Close(), simdisk.ErrFull, "Close must report the earlier failure")

	db.open()
	requireValue(t, db, "a", value)
}
