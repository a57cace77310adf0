// Package engine is a log-structured merge tree: a key-value store that takes
// writes in memory and moves them to sorted files in the background. Its
// transactions are serializable: the result is as if they had run one by one.
//
//	Put ──► log ──► sync ──► memtable            ◄─┐
//	                            │ rotate           │
//	                         immutable memtable  ◄─┤ Get: newest first,
//	                            │ flush            │ until it finds a version
//	                         tables in L0        ◄─┤
//	                            │ compact          │
//	                         L1, L2, ...         ◄─┘
//
// Invariants:
//
//  1. Log first, then memory: nobody reads a value that a crash could take back.
//     NoSync gives that up for power cuts.
//  2. After a failed write or sync, nothing more is written until the next Open.
//  3. Entries never change. A write adds a version with the next sequence number.
//  4. A sequence number is published only once all writes up to it can be read.
//  5. A file is durable before the manifest names it, and is deleted only after
//     a durable manifest has stopped needing it and its last reader has left.
//  6. A commit is one log record, and holds its locks until it is published.
//  7. A compaction keeps every version that some snapshot can see.
package engine

import (
	"io"
	"path/filepath"
	"sync"
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
)

// part is this engine's chapter in the course.
const part = 5

// DB is an open database. It is safe for concurrent use.
//
// Its mutexes are taken in the order in which they stand here.
type DB struct {
	dir     string
	opts    Options
	dirLock io.Closer
	tables  *table.Cache
	policy  compaction.Policy
	locks   *lock.TransactionManager
	commits commitQueue

	writeMu   sync.Mutex // one writer at a time; readers never take it
	log       *wal.Writer
	logNumber uint64

	flushMu    sync.Mutex // one flush at a time,
	compactMu  sync.Mutex // and beside it one compaction
	manifestMu sync.Mutex
	manifest   *version.Manifest
	removeMu   sync.Mutex // held while deleting files

	mu       sync.Mutex         // never held during I/O, so readers may take it
	changed  sync.Cond          // signals a change to these fields, closed or failed
	mem      *memtable.Memtable // replaced under writeMu too, so either is enough to read it
	imm      *frozen            // the immutable memtable, if there is one
	versions *version.Set

	snapshots map[keys.Seq]int // how many there are at each moment; guarded by mu
	iterators map[*DBIter]view // the open ones, for Stats; guarded by mu

	seq      atomic.Uint64 // the published sequence number
	lastFile atomic.Uint64 // the highest file number in use
	closed   atomic.Bool
	failed   atomic.Pointer[error] // why writes are refused, if they are
	workers  sync.WaitGroup
	waste    waste
	counters counters
}

func newDB(dir string, opts Options) *DB {
	db := &DB{dir: dir, opts: opts, mem: memtable.New(), versions: version.NewSet()}
	db.tables = table.NewCache(opts.FS, dir, opts.MaxOpenTables, opts.BlockCacheSize)
	db.policy = compaction.Policy{TableSize: opts.TableSize}
	db.locks = lock.NewTransactionManager(opts.LockTimeout, opts.OnWait)
	db.snapshots = map[keys.Seq]int{}
	db.iterators = map[*DBIter]view{}
	db.waste.scansInTable = map[uint64]int64{}
	if opts.ReadOnly {
		db.locks.Refuse(ErrReadOnly, lock.Exclusive)
	}
	db.commits.turn.L = &db.commits.mu
	db.changed.L = &db.mu
	return db
}

func (db *DB) path(name string) string { return filepath.Join(db.dir, name) }

// now is the moment that a read sees.
func (db *DB) now() keys.Seq { return keys.Seq(db.seq.Load()) }
