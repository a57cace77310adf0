package engine_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestASnapshotOutlivesFiftyThousandWrites(t *testing.T) {
	const writes = 50_000
	db := newTestDB(t, engine.Options{MemtableSize: 256 << 10, NoSync: true})
	db.put("a", "1")
	snapshot := db.GetSnapshot()

	db.put("a", "2")
	db.delete("a")
	for i := range writes {
		// Multiplying by a prime visits every key once, in a scattered order.
		db.put(numberedKey(i*7919%writes), "")
	}

	stats := db.Stats()
	require.Greater(t, stats.Flushes, int64(10), "the test needs many flushes to prove anything")
	require.Positive(t, stats.Compactions, "the test needs a compaction to prove anything")
	require.Equal(t, engine.Pinned{Snapshots: 1, SnapshotAge: writes + 2}, stats.Pinned,
		"a snapshot must pin a sequence number, and no memtable or table")
	requireValue(t, snapshot, "a", "1", "compactions must keep the version that a snapshot reads")
	requireAbsent(t, db, "a", "the kept version must not show through its tombstone")
}

func TestTheBottomLevelKeepsWhatASnapshotReads(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("key", "1")
	// The two snapshots have the same read sequence number.
	released := db.GetSnapshot()
	held := db.GetSnapshot()
	db.delete("key")

	released.Release()
	released.Release() // A second Release must not count against the other snapshot.
	db.compact()

	requireValue(t, held, "key", "1", "a compaction must keep a deleted value that a snapshot reads")
	_, err := released.Get([]byte("key"))
	require.ErrorIs(t, err, engine.ErrClosed, "a released snapshot must refuse to read")

	held.Release()
	db.compact()
	require.Empty(t, db.files(".sst"), "the value and its tombstone must go after the last Release")
}

// If a key's versions were in two tables of one level, the newer table could go
// down alone. A Get would then find an older version first.
func TestOneKeysVersionsAreNeverSplitOverTwoTables(t *testing.T) {
	keys := []string{"a", "k", "z"}
	db := newTestDB(t, engine.Options{ManualWork: true, TableSize: 32})

	// The snapshots keep 20 versions of each key, which is far more than TableSize.
	var snapshots []*engine.Snapshot
	for version := range 20 {
		for _, key := range keys {
			db.put(key, strconv.Itoa(version))
		}
		snapshots = append(snapshots, db.GetSnapshot())
	}
	db.flush()
	db.compactLevel(0)
	require.Equal(t, len(keys), db.tableCount(), "a compaction may start a new table only between two keys")

	for db.Stats().Levels[1].Tables > 0 {
		db.compactLevel(1)
		for _, key := range keys {
			requireValue(t, db, key, "19", "the newest version must win while the tables go down one by one")
		}
	}
	for version, snapshot := range snapshots {
		requireValue(t, snapshot, "k", strconv.Itoa(version), "each snapshot must read its own version")
	}
}
