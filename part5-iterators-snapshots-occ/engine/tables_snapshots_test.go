package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
)

// These tests give writeTables some entries directly, while snapshots are held.

// snapshotAt takes a snapshot as if there had been seq writes.
func (db *testDB) snapshotAt(seq keys.Seq) *engine.Snapshot {
	db.PublishUpTo(seq)
	return db.GetSnapshot()
}

// iteratorOverEntries returns an iterator over entries, which may be in any order.
func iteratorOverEntries(entries ...keys.Entry) iterator.Iterator {
	mem := memtable.New()
	for _, entry := range entries {
		mem.Add(entry.Key, entry.Value)
	}
	return mem.NewIterator()
}

func TestEvenTheFirstEntryIsJudgedWithTheSnapshots(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.snapshotAt(1)

	tables, err := db.WriteInTablesOf(1000, iteratorOverEntries(tombstoneEntry("a", 2)))

	require.NoError(t, err)
	require.Len(t, tables, 1, "the tombstone a@2 must be kept for the snapshot at 1")
}

// A firstMoveWatcher calls a function just before its iterator's First.
type firstMoveWatcher struct {
	iterator.Iterator
	beforeFirst func()
}

func (w firstMoveWatcher) First() {
	w.beforeFirst()
	w.Iterator.First()
}

func TestAllTablesOfAJobGoByTheSnapshotsThatWereHeldAtItsStart(t *testing.T) {
	db := newTestDB(t, manualWork)
	snapshot := db.snapshotAt(1)
	var entries []keys.Entry
	for _, key := range []string{"a", "b", "c"} {
		entries = append(entries, valueEntry(key, 2, "new"), valueEntry(key, 1, "old"))
	}

	tables, err := db.WriteInTablesOf(1, firstMoveWatcher{iteratorOverEntries(entries...), snapshot.Release})

	require.NoError(t, err)
	require.Len(t, tables, 3, "one table for each key")
	want := map[table.SnapshotRange]int64{{First: 1, Last: 1}: table.EntrySize([]byte("a"), []byte("old"))}
	for _, meta := range tables {
		require.Equal(t, want, meta.KeptFor, "the KeptFor of the table of %q, in a job during which the snapshot at 1 was released", meta.Smallest)
	}
}

func TestAFullTableEndsAtTheNextKeyWhateverKindsOfVersionItHas(t *testing.T) {
	db := newTestDB(t, manualWork)
	users := []string{"k", "k\x00", "kk"}
	var entries []keys.Entry
	for i, size := range []int{10, -1, 100_000, 5000, -1, -1, 10} { // A size of -1 stands for a tombstone.
		seq := keys.Seq(i + 1)
		db.snapshotAt(seq)
		for _, user := range users {
			if size < 0 {
				entries = append(entries, tombstoneEntry(user, seq))
			} else {
				entries = append(entries, valueEntry(user, seq, valueOfSize(size)))
			}
		}
	}

	tables, err := db.WriteInTablesOf(1, iteratorOverEntries(entries...))

	require.NoError(t, err)
	var bounds []string
	for _, meta := range tables {
		bounds = append(bounds, string(meta.Smallest), string(meta.Largest))
	}
	require.Equal(t, []string{"k", "k", "k\x00", "k\x00", "kk", "kk"}, bounds, "the smallest and largest key of each table, at a table size of 1")
}
