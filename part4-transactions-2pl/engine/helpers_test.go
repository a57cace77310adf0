package engine_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// manualWork turns the background workers off. A flush or a compaction then
// happens only when the test asks for it, so every run is the same.
var manualWork = engine.Options{ManualWork: true}

// tinySizes leaves the background workers on, and makes a few dozen writes
// enough to cause flushes and compactions.
var tinySizes = engine.Options{
	MemtableSize:   2 << 10,
	TableSize:      256,
	BlockCacheSize: 2 << 10,
	MaxOpenTables:  4,
}

// dbDir is the database's directory on the simulated disk.
const dbDir = "db"

// A testDB is a DB on a simulated disk.
//
// Its methods in lower case, such as put and flush, fail the test if the engine
// returns an error. A test that expects an error, or that is on another
// goroutine, calls the DB's own Put or Flush.
type testDB struct {
	*engine.DB
	t    *testing.T
	disk *simdisk.Disk  // The next open uses this disk.
	opts engine.Options // The next open uses these options.
}

// newTestDB opens a new database on an empty disk.
func newTestDB(t *testing.T, opts engine.Options) *testDB {
	t.Helper()
	return newTestDBOn(t, simdisk.New(), opts)
}

// newTestDBOn opens the database on a given disk. When the test ends, it closes
// the DB and checks that no file is left open.
func newTestDBOn(t *testing.T, disk *simdisk.Disk, opts engine.Options) *testDB {
	t.Helper()
	db := &testDB{t: t, disk: disk, opts: opts}
	db.open()
	t.Cleanup(func() {
		_ = db.Close() // Some tests have broken the DB on purpose.
		require.Zero(t, db.disk.OpenFiles(), "Close must leave no file open")
	})
	return db
}

// open opens the database again, after close or powerOff.
func (db *testDB) open() {
	db.t.Helper()
	db.opts.FS = db.disk
	opened, err := engine.Open(dbDir, &db.opts)
	require.NoError(db.t, err, "Open")
	db.DB = opened
}

func (db *testDB) close() {
	db.t.Helper()
	require.NoError(db.t, db.Close(), "Close")
}

// powerOff cuts the power. Afterwards db.disk is what the machine finds when it
// reboots. The zero Loss takes everything that was not synced.
func (db *testDB) powerOff(loss simdisk.Loss) {
	db.disk = db.disk.Crash(loss)
	_ = db.Close() // Close can only stop the goroutines, since its disk is gone.
}

// crashAndRecover cuts the power and opens the database again.
func (db *testDB) crashAndRecover(loss simdisk.Loss) {
	db.t.Helper()
	db.powerOff(loss)
	db.open()
}

func (db *testDB) put(key, value string) {
	db.t.Helper()
	put(db.t, db, key, value)
}

func (db *testDB) delete(key string) {
	db.t.Helper()
	require.NoError(db.t, db.Delete([]byte(key)), "Delete(%q)", key)
}

// rotate makes the memtable immutable, and starts a new memtable and a new WAL.
func (db *testDB) rotate() {
	db.t.Helper()
	require.NoError(db.t, db.Rotate(), "Rotate")
}

// flush moves all writes so far into L0.
func (db *testDB) flush() {
	db.t.Helper()
	require.NoError(db.t, db.Flush(), "Flush")
}

// compact flushes, and merges all tables into the bottom level.
func (db *testDB) compact() {
	db.t.Helper()
	require.NoError(db.t, db.Compact(), "Compact")
}

// compactLevel runs one compaction from a level into the next.
func (db *testDB) compactLevel(level int) {
	db.t.Helper()
	require.NoError(db.t, db.CompactLevel(level), "CompactLevel(%d)", level)
}

// runDueWork does what the background workers would do if ManualWork were off.
// It returns when no flush or compaction is due.
func (db *testDB) runDueWork() {
	db.t.Helper()
	for range 1000 {
		worked, err := db.Step()
		require.NoError(db.t, err, "Step")
		if !worked {
			return
		}
	}
	db.t.Fatal("the background work must come to an end, but more is due after 1,000 steps")
}

// files returns the paths of the files with an extension such as ".sst", oldest
// first.
func (db *testDB) files(extension string) []string {
	db.t.Helper()
	names, err := db.disk.List(dbDir)
	require.NoError(db.t, err)

	var paths []string
	for _, name := range names {
		if filepath.Ext(name) == extension {
			paths = append(paths, filepath.Join(dbDir, name))
		}
	}
	return paths
}

// editFile changes a file behind the engine's back, as a failing disk would.
func (db *testDB) editFile(path string, edit func(data []byte) []byte) {
	db.t.Helper()
	require.NoError(db.t, db.disk.Edit(path, edit))
}

// bytesOnDisk returns the size of all files. Zeros at the end of a WAL are not
// records, so they do not count. No background work may be running.
func (db *testDB) bytesOnDisk() int64 {
	db.t.Helper()
	total := db.disk.Used()
	for _, path := range db.files(".wal") {
		data, err := vfs.ReadFile(db.disk, path)
		require.NoError(db.t, err)
		records := bytes.TrimRight(data, "\x00")
		total -= int64(len(data) - len(records))
	}
	return total
}

// tableCount returns the number of tables in all levels.
func (db *testDB) tableCount() int {
	count := 0
	for _, level := range db.Stats().Levels {
		count += level.Tables
	}
	return count
}

// A getter is anything that a key can be read from.
type getter interface {
	Get(key []byte) ([]byte, error)
}

// A writer is anything that a key can be written to.
type writer interface {
	Put(key, value []byte) error
	Delete(key []byte) error
}

// put writes a key, and fails the test if it cannot.
func put(t *testing.T, to writer, key, value string) {
	t.Helper()
	require.NoError(t, to.Put([]byte(key), []byte(value)), "Put(%q)", key)
}

// get returns the value of a key, and fails the test if there is none.
func get(t *testing.T, from getter, key string) string {
	t.Helper()
	value, err := from.Get([]byte(key))
	require.NoError(t, err, "Get(%q) must find a value", key)
	return string(value)
}

// requireValue fails the test unless the key has the wanted value. The failure
// quotes the promise, if one is given.
func requireValue(t *testing.T, from getter, key, want string, promise ...string) {
	t.Helper()
	value, err := from.Get([]byte(key))
	message := strings.Join(promise, " ")
	require.NoError(t, err, "Get(%q) must return %.40q\n%s", key, want, message)
	require.Equal(t, want, string(value), "Get(%q) returned the wrong value\n%s", key, message)
}

// requireAbsent fails the test unless Get returns ErrNotFound for the key. The
// failure quotes the promise, if one is given.
func requireAbsent(t *testing.T, from getter, key string, promise ...string) {
	t.Helper()
	value, err := from.Get([]byte(key))
	message := strings.Join(promise, " ")
	require.ErrorIs(t, err, engine.ErrNotFound, "Get(%q) must find nothing, but returned %.40q\n%s", key, value, message)
}

// numberedKey returns a key such as "key000042". These keys sort by number.
func numberedKey(number int) string {
	return fmt.Sprintf("key%06d", number)
}

// valueOfSize returns a value for a test to which only the size matters.
func valueOfSize(size int) string {
	return strings.Repeat("x", size)
}
