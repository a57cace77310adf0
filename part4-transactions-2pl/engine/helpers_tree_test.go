package engine_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
)

func valueEntry(key string, seq keys.Seq, value string) keys.Entry {
	return keys.Entry{Key: keys.New([]byte(key), seq, record.Put), Value: []byte(value)}
}

func tombstoneEntry(key string, seq keys.Seq) keys.Entry {
	return keys.Entry{Key: keys.New([]byte(key), seq, record.Delete)}
}

// pathInDB returns the path of a file in the database's directory.
func pathInDB(name string) string {
	return filepath.Join(dbDir, name)
}

// writeTableFile writes a table without the engine's help. The entries must be in order.
func writeTableFile(t testing.TB, disk *simdisk.Disk, number uint64, entries ...keys.Entry) *table.Meta {
	t.Helper()
	file, err := disk.Create(pathInDB(filename.Table(number)))
	require.NoError(t, err)
	writer := table.NewWriter(file, number)
	for _, entry := range entries {
		writer.Add(entry.Key, entry.Value)
	}
	meta, err := writer.Finish()
	require.NoError(t, err)
	return meta
}

// A handBuiltDB is a DB whose tables the test writes and installs by itself.
type handBuiltDB struct {
	*testDB
	lastTable uint64
	onEvent   func(engine.Event) // It may be nil.
}

// newHandBuiltDB returns a DB whose read sequence number is 100. Its tables have the
// numbers 101, 102 and so on.
func newHandBuiltDB(t *testing.T) *handBuiltDB {
	t.Helper()
	db := &handBuiltDB{lastTable: 100}
	opts := manualWork
	opts.Trace = func(event engine.Event) {
		if db.onEvent != nil {
			db.onEvent(event)
		}
	}
	db.testDB = newTestDB(t, opts)
	db.PublishUpTo(100)
	return db
}

// addTable puts a new table into a level, and returns its number.
func (db *handBuiltDB) addTable(level int, entries ...keys.Entry) uint64 {
	db.t.Helper()
	db.lastTable++
	var edit version.Edit
	edit.Added[level] = version.Level{writeTableFile(db.t, db.disk, db.lastTable, entries...)}
	db.InstallInMemory(edit)
	return db.lastTable
}

// retireTable takes a table out of the current Version, as a compaction would.
func (db *handBuiltDB) retireTable(number uint64) {
	db.InstallInMemory(version.Edit{Removed: []uint64{number}})
}

// getInterrupted calls Get, and calls interrupt when that Get has taken its view and
// has looked nowhere yet.
func (db *handBuiltDB) getInterrupted(key string, interrupt func()) (string, error) {
	db.t.Helper()
	wasInterrupted := false
	db.onEvent = func(event engine.Event) {
		_, isRead := event.(engine.ReadEvent)
		if isRead && !db.treeIsLocked() {
			db.onEvent = nil
			wasInterrupted = true
			interrupt()
		}
	}
	value, err := db.Get([]byte(key))
	require.True(db.t, wasInterrupted, "Get(%q) must call trace.reading, and must not hold tree.mu then", key)
	return string(value), err
}
