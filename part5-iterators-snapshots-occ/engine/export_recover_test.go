package engine

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
)

// These methods let the tests call the parts of recovery one by one.

func HighestFileNumber(names []string) uint64 { return highestFileNumber(names) }

func NeededFiles(saved state.State, v *version.Version) []string { return neededFiles(saved, v) }

// LiveLogs describes each live log by its name and size, as in "000001.wal 25".
func LiveLogs(names []string, saved state.State, v *version.Version) []string {
	var described []string
	for _, l := range liveLogs(names, saved, v) {
		described = append(described, fmt.Sprint(l.name, " ", l.syncedSize))
	}
	return described
}

// CheckLogs checks logs that STATE does not list.
func (db *DB) CheckLogs(names []string) error {
	var logs []liveLog
	for _, name := range names {
		logs = append(logs, liveLog{name: name})
	}
	return db.dir.checkLogs(logs)
}

func (db *DB) ReplayLog(name string, syncedSize int64, visit func(record.Write) error) (wal.Extent, error) {
	return db.dir.replay(liveLog{name: name, syncedSize: syncedSize}, visit)
}

func (db *DB) FlushRecoveredWrites(v *version.Version) (*version.Version, error) {
	return db.flushRecoveredWrites(v)
}

func (db *DB) RemoveLeftovers(versions ...*version.Version) { db.dir.removeLeftovers(versions...) }
func (db *DB) CreateLog() error                             { return db.createLog() }
func (db *DB) CurrentLog() (*wal.Writer, uint64)            { return db.log, db.logNumber }

// MemtableIsFullCall returns a call of memtableIsFull.
func (db *DB) MemtableIsFullCall() TreeCall {
	return TreeCall{Name: "memtableIsFull", Run: func() { db.tree.memtableIsFull() }}
}
