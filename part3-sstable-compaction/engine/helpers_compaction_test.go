package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/shared/simdisk"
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

// runUntilItWaits calls a function on a new goroutine, and returns once that has ended or
// is waiting for something. The channel gets the function's result.
//
// Package synctest cannot tell that a goroutine waits for a mutex. So we look at the list
// of all goroutines, in which each has a line such as "goroutine 7 [sync.Mutex.Lock]:".
func runUntilItWaits(call func() error) <-chan error {
	result := make(chan error, 1)
	names := make(chan string, 1)
	go func() {
		name, _, _ := strings.Cut(goroutineStacks(false), "[")
		names <- name
		result <- call()
	}()

	name := <-names
	for len(result) == 0 {
		stacks := goroutineStacks(true)
		if strings.Contains(stacks, name+"[sync.") || strings.Contains(stacks, name+"[chan ") {
			break
		}
		runtime.Gosched()
	}
	return result
}

// goroutineStacks returns the stack of the caller's goroutine, or those of all goroutines.
func goroutineStacks(all bool) string {
	for size := 16 << 10; ; size *= 2 {
		buffer := make([]byte, size)
		length := runtime.Stack(buffer, all)
		if length < size {
			return string(buffer[:length])
		}
	}
}
