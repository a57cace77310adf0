package engine_test

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// These tests bound what a scan costs: the entries that it passes, the values
// that it reads and the files that it opens.

// A pop finds the first key and deletes it. Each pop leaves a value and a
// tombstone in the way of the next one.
func TestAPopFromAQueueCostsNoMoreForWhatWasPoppedBefore(t *testing.T) {
	const queueLength = 10
	const pops = 5000
	db := newTestDB(t, manualWork)
	for i := range queueLength {
		db.put(numberedKey(i), valueOfSize(100))
	}

	var allDeadEntries int64
	for pop := range pops {
		db.put(numberedKey(queueLength+pop), valueOfSize(100))

		head, deadEntries := db.firstKey()
		require.Equal(t, numberedKey(pop), head, "the first key must be the oldest in the queue")
		require.Less(t, deadEntries, int64(600), "pop %d must pass few dead entries", pop)
		allDeadEntries += deadEntries

		db.delete(head)
		db.runDueWork()
	}

	require.Less(t, allDeadEntries/pops, int64(250), "the average pop must pass few dead entries")
	require.Less(t, db.Stats().Flushes, int64(pops/100), "a flush must wait until scans have lost as much as it costs")
}

// The garbage is too small a share of the disk to matter, and yet every scan
// from the start runs into it.
func TestScansGetTheTombstonesThatSlowThemRemoved(t *testing.T) {
	const deleted = 2000
	db := newTestDB(t, manualWork)

	// The values go down to L2.
	for i := range 20_000 {
		db.put(numberedKey(i), valueOfSize(100))
	}
	db.flush()
	db.compactLevel(0)
	db.compactLevel(1)

	// The tombstones of the first tenth go down to L1.
	for i := range deleted {
		db.delete(numberedKey(i))
	}
	db.flush()
	db.compactLevel(0)
	db.runDueWork()
	_, deadEntries := db.firstKey()
	require.EqualValues(t, 2*deleted, deadEntries, "the first scan must pass each tombstone and the value that it hides")

	for range 50 {
		db.firstKey()
		db.runDueWork()
	}

	first, deadEntries := db.firstKey()
	require.Equal(t, numberedKey(deleted), first, "the deleted keys must stay deleted")
	require.Zero(t, deadEntries, "repeated scans must get the dead entries compacted away")
}

func TestAScanJumpsOverTheVersionsOfAHotKey(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.put("hot", "old")
	db.put("z", "1")
	snapshot := db.GetSnapshot()
	for i := range 2000 {
		db.put("hot", strconv.Itoa(i))
	}
	txn := db.BeginOptimistic()
	put(t, txn, "hot", "own")

	readers := []struct {
		name    string
		from    iterable
		wantHot string
	}{
		{"the DB", db, "1999"},
		{"the snapshot", snapshot, "old"},
		{"the transaction", txn, "own"},
	}
	for _, reader := range readers {
		it := reader.from.NewIterator(nil, nil)
		entriesMet := 0
		it.Explain(func(engine.Decision) {
			entriesMet++
		})

		want := []pair{{"a", "1"}, {"hot", reader.wantHot}, {"z", "1"}}
		require.Equal(t, want, collectAndClose(t, it), "%s must see its own version of the hot key", reader.name)
		require.Less(t, entriesMet, 40, "a scan of %s must seek past the other versions", reader.name)
	}
	require.NoError(t, txn.Commit())
}

// The iterator jumps over the 50 writes that came after it was made. It must land
// on the transaction's earlier write, and not beyond it on the committed value.
func TestAJumpDoesNotMissATransactionsOwnWrite(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("hot", "committed")
	txn := db.BeginOptimistic()
	// These writes take the transaction's own count of writes past the DB's
	// sequence number, so a jump that mixes the two up goes wrong.
	for i := range 100 {
		put(t, txn, numberedKey(i), "padding")
	}
	put(t, txn, "hot", "before")

	it := txn.NewIterator([]byte("hot"), []byte("hot!"))
	for range 50 {
		put(t, txn, "hot", "after")
	}

	require.Equal(t, []pair{{"hot", "before"}}, collectAndClose(t, it),
		"an iterator must show the transaction's last write before NewIterator")
}

func TestAScanReadsALargeValueOnlyIfItReturnsIt(t *testing.T) {
	db := newTestDB(t, manualWork)
	large := strings.Repeat("x", 1<<20)
	db.put("a", "1")
	db.put("b", large)
	db.put("c", large)
	db.put("d", "1")
	db.flush()
	db.delete("c")

	// The test damages both large values, so any read of them fails the scan.
	tablePath := db.files(".sst")[0]
	db.editFile(tablePath, func(data []byte) []byte {
		return bytes.ReplaceAll(data, []byte("xxxx"), []byte("yyyy"))
	})

	require.Equal(t, []pair{{"a", "1"}}, scan(t, db, unbounded, "b"), "a scan must not read the value at its upper bound")
	// The engine samples the dead entries that scans pass. With this many scans,
	// the sample includes the deleted value.
	for range 2000 {
		require.Equal(t, []pair{{"d", "1"}}, scan(t, db, "c", unbounded), "a scan must not read a deleted value")
	}

	it := db.NewIterator([]byte("b"), nil)
	it.First()
	require.False(t, it.Valid(), "a value that cannot be read must not look like an empty one")
	require.ErrorIs(t, it.Close(), engine.ErrCorrupt, "a scan that needs the value must report the damage")
}

func TestAScanOfManyTablesNeedsFewOpenFiles(t *testing.T) {
	const tables = 500
	db := newTestDB(t, engine.Options{ManualWork: true, MaxOpenTables: 50})
	for i := range tables {
		db.put(numberedKey(i), "value")
		db.flush()
	}

	mostOpenFiles := 0
	db.disk.SetHook(func(simdisk.Op) error {
		mostOpenFiles = max(mostOpenFiles, db.disk.OpenFiles())
		return nil
	})
	pairs := scan(t, db, unbounded, unbounded)

	require.Len(t, pairs, tables, "the scan must return the key of each table")
	require.LessOrEqual(t, mostOpenFiles, 64, "a scan must not keep every table open")
}

// Only the transaction sees these keys as deleted, so a flush would remove nothing.
func TestUncommittedDeletesMakeNoWorkDue(t *testing.T) {
	db := newTestDB(t, engine.Options{ManualWork: true, NoSync: true})
	for i := range 1000 {
		db.put(numberedKey(i), "value")
	}
	txn := db.BeginOptimistic()
	defer txn.Rollback()
	for i := range 1000 {
		require.NoError(t, txn.Delete([]byte(numberedKey(i))))
	}

	for range 100 {
		require.Empty(t, scan(t, txn, unbounded, unbounded))
	}
	db.runDueWork()

	require.Zero(t, db.Stats().Flushes)
}
