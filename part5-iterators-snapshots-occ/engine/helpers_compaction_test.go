package engine_test

import (
	"fmt"
	"sync/atomic"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// entriesInTables lists every entry of every table in order, as in "a=1" or "b deleted".
func (db *testDB) entriesInTables() []string {
	db.t.Helper()
	var entries []string
	err := db.InspectTables(func(entry keys.Entry) {
		text := fmt.Sprintf("%s=%s", entry.Key.User, entry.Value)
		if entry.Key.IsTombstone() {
			text = fmt.Sprintf("%s deleted", entry.Key.User)
		}
		entries = append(entries, text)
	})
	require.NoError(db.t, err, "InspectTables")
	return entries
}

// tablesOfLevel returns the tables that a level has now.
func (db *testDB) tablesOfLevel(level int) version.Level {
	db.t.Helper()
	layout, err := db.InspectLevels()
	require.NoError(db.t, err, "InspectLevels")
	return layout.Levels[level]
}

// flushDownTo flushes, and then compacts each level above the given one once.
func (db *testDB) flushDownTo(level int) {
	db.t.Helper()
	db.flush()
	for above := range level {
		db.compactLevel(above)
	}
}

// flushOverlappingTables adds tables to L0 that all have the key "a".
func (db *testDB) flushOverlappingTables(count int) {
	db.t.Helper()
	for range count {
		db.put("a", "1")
		db.flush()
	}
}

// countOnDisk counts the disk operations of one kind on table files from now on.
func (db *testDB) countOnDisk(kind simdisk.Kind) *atomic.Int64 {
	var count atomic.Int64
	db.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(kind, ".sst") {
			count.Add(1)
		}
		return nil
	})
	return &count
}

// holdNextTableSync holds up whoever next syncs a table, until resume is called or the test ends.
func (db *testDB) holdNextTableSync() (resume func()) {
	_, resume = db.disk.StallNext(simdisk.Sync, ".sst")
	db.t.Cleanup(resume)
	return resume
}

// runUntilItSyncs calls a function on a new goroutine, and holds it up in its first sync of
// a file with the given ending, until resume is called or the test ends. The channel gets
// the function's result.
func (db *testDB) runUntilItSyncs(ending string, call func() error) (result <-chan error, resume func()) {
	db.t.Helper()
	arrived, resume := db.disk.StallNext(simdisk.Sync, ending)
	db.t.Cleanup(resume)
	returned := make(chan error, 1)
	go func() { returned <- call() }()

	select {
	case <-arrived:
	case err := <-returned:
		db.t.Fatalf("the call must sync a file that ends in %q, but it has returned %v without that", ending, err)
	}
	return returned, resume
}

// runUntilItWaits calls a function on a new goroutine, and returns once that has ended or
// is waiting for something of package sync. The channel gets the function's result.
func runUntilItWaits(call func() error) <-chan error {
	result := make(chan error, 1)
	waittest.StartUntilItWaits(func() { result <- call() })
	return result
}
