// Package engine is a key-value store that survives a crash: a sorted memtable
// in memory, and a log on disk from which the memtable can be rebuilt.
//
//	Put ──► log ──► sync ──► memtable ──► publish its sequence number
//	                            ▲
//	Get ── at the published ────┘
//	       sequence number
//
// Invariants:
//
//  1. Log first, then memory: nobody reads a value that a crash could take back.
//     NoSync gives that up for power cuts.
//  2. After a failed write or sync, nothing more is written until the next Open.
//  3. Entries never change. A write adds a version with the next sequence number.
//  4. A sequence number is published only once all writes up to it can be read.
package engine

import (
	"io"
	"path/filepath"
	"sync"
	"sync/atomic"

	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/part2-memtable/engine/memtable"
	"example.com/terrace/part2-memtable/engine/wal"
)

// part is this engine's chapter in the course.
const part = 2

const logName = "000001.wal"

// DB is an open database. It is safe for concurrent use.
type DB struct {
	dir     string
	opts    Options
	dirLock io.Closer

	writeMu sync.Mutex // one writer at a time; readers never take it
	log     *wal.Writer
	failed  error // why writes are refused, if they are

	mem    *memtable.Memtable
	seq    atomic.Uint64 // the published sequence number
	closed atomic.Bool
}

func newDB(dir string, opts Options) *DB {
	return &DB{dir: dir, opts: opts, mem: memtable.New()}
}

func (db *DB) path(name string) string { return filepath.Join(db.dir, name) }

// now is the moment that a read sees.
func (db *DB) now() keys.Seq { return keys.Seq(db.seq.Load()) }
