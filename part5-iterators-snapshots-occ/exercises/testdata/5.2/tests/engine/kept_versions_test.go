package engine_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

func TestEachSnapshotKeepsItsVersionAndNoOther(t *testing.T) {
	db := newTestDB(t, manualWork)
	var snapshots []*engine.Snapshot
	for version := range 3 {
		db.put("key", valueOfSize(3000)) // No snapshot sees this one.
		db.put("key", strconv.Itoa(version))
		snapshots = append(snapshots, db.GetSnapshot())
	}
	db.put("key", "newest")

	requireKept := func(after string) {
		t.Helper()
		for version, snapshot := range snapshots {
			requireValue(t, snapshot, "key", strconv.Itoa(version), "each snapshot must read its own version after "+after)
		}
		var tableBytes int64
		for _, level := range db.Stats().Levels {
			tableBytes += level.Bytes
		}
		require.Less(t, tableBytes, int64(3000), "the versions that no snapshot sees must be gone after %s", after)
	}
	db.flush()
	requireKept("a flush")
	db.compact()
	requireKept("a compaction")
}
