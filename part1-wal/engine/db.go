// Package engine is a key-value store that survives a crash: a map in memory,
// and a log on disk from which the map can be rebuilt.
//
//	Put ──► log ──► sync ──► map ◄── Get
//	         └────── Open ────┘
//
// Invariants:
//
//  1. Log first, then memory: nobody reads a value that a crash could take back.
//     NoSync gives that up for power cuts.
//  2. After a failed write or sync, nothing more is written until the next Open.
package engine

import (
	"io"
	"path/filepath"
	"sync"

	"example.com/terrace/part1-wal/engine/wal"
)

// part is this engine's chapter in the course.
const part = 1

const logName = "000001.wal"

// DB is an open database. It is safe for concurrent use.
type DB struct {
	dir     string
	opts    Options
	dirLock io.Closer

	mu     sync.RWMutex // guards everything below
	log    *wal.Writer
	data   map[string][]byte
	failed error // why writes are refused, if they are
	closed bool
}

func newDB(dir string, opts Options) *DB {
	return &DB{dir: dir, opts: opts, data: map[string][]byte{}}
}

func (db *DB) path(name string) string { return filepath.Join(db.dir, name) }
