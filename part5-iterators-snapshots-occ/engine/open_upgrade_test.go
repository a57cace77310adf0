package engine_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

// The directories in testdata were written in format 1. They stand for users'
// data, so nobody may write them again with newer code.

// upgradeOptions has a table size at which no level of those directories is
// full, and no table is tiny. So only garbage can make a compaction due.
var upgradeOptions = engine.Options{ManualWork: true, TableSize: 32 << 10}

// The directory has the keys 0 to 999 in L2. In L1 it has tombstones for all of
// them but key 0.
func TestTheGarbageInADirectoryOfFormat1Goes(t *testing.T) {
	disk := enginetest.DiskWith(t, dbDir, os.DirFS("testdata/format1-deleted"))
	require.Greater(t, disk.Used(), int64(30_000), "the directory must start with its garbage")

	db := newTestDBOn(t, disk, upgradeOptions)
	db.runDueWork()

	require.Less(t, db.bytesOnDisk(), int64(1000), "the deleted keys must give their space back")
	require.Len(t, get(t, db, numberedKey(0)), 20, "the one live value must stay whole")
	requireAbsent(t, db, numberedKey(1), "a deleted key must stay deleted")
}

// The directory has one table, with four values of 20,000 bytes.
func TestLargeValuesOfFormat1GoWhenTheyAreOverwritten(t *testing.T) {
	disk := enginetest.DiskWith(t, dbDir, os.DirFS("testdata/format1-large"))
	db := newTestDBOn(t, disk, upgradeOptions)
	require.Len(t, get(t, db, "a"), 20_000, "a large value of format 1 must be readable")

	for _, key := range []string{"a", "b", "c", "d"} {
		db.put(key, "1")
	}
	db.flush()
	db.runDueWork()

	require.Less(t, db.bytesOnDisk(), int64(1000), "the overwritten values must give their space back")
}

// In format 1, STATE does not say where an older WAL ends. Only the bytes in the
// newer WAL show that the older one had been synced.
func TestDamageInAnOlderLogIsFoundWithoutItsSizeInState(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")
	db.powerOff(simdisk.Loss{})

	const firstPartWithTables = 3
	require.NoError(t, state.Write(db.disk, dbDir, state.State{Part: firstPartWithTables}))
	olderLog := db.files(".wal")[0]
	db.editFile(olderLog, func(data []byte) []byte {
		data[0] ^= 1
		return data
	})

	db.requireOpenReportsCorruption(olderLog)
}
