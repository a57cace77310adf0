package engine

import (
	"cmp"
	"time"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/vfs"
)

// Options adjust a DB. A nil *Options, or a zero field, means the default.
type Options struct {
	// FS is the file system. The default is the real disk. Any other is given the
	// directory's path as it is, so make that absolute if os.Chdir could change
	// its meaning.
	FS vfs.FS

	// ReadOnly opens an existing database without writing a byte, so it works
	// on a disk that is full or read-only, and also after a crash. It cannot
	// make anything durable: after a killed process, it may show last writes
	// that a power cut would still take back.
	ReadOnly bool

	// NoSync lets a write return before it is on the disk. It then survives a
	// killed process, but not a power cut until Sync or Close has returned.
	NoSync bool

	// MemtableSize is the memory, in bytes, at which a memtable is flushed.
	// The default is 4 MiB.
	MemtableSize int64
	// TableSize is the size, in bytes, at which a compaction starts another
	// table. The room in each level is a multiple of it. The default is 4 MiB.
	TableSize int64
	// BlockCacheSize is the memory, in bytes, for blocks that were read
	// recently. The default is 8 MiB.
	BlockCacheSize int64
	// MaxOpenTables is how many tables have their file open and their index
	// and filter in memory. The default is 500.
	MaxOpenTables int

	// ManualWork starts no goroutine and never stalls a write. Rotations,
	// flushes and compactions happen only when the caller asks, with Step and
	// the like, so that a run can be repeated exactly.
	ManualWork bool

	// LockTimeout is how long anybody waits on one open transaction. A queue
	// that moves may take longer. The default is 5 seconds, and a negative
	// one is no limit.
	LockTimeout time.Duration
	// OnWait, if set, is called when somebody queues for a lock, and again
	// when that wait ends. It runs on the waiter's goroutine.
	OnWait func(lock.Wait)
}

func (o *Options) withDefaults() Options {
	var opts Options
	if o != nil {
		opts = *o
	}
	if opts.FS == nil {
		opts.FS = vfs.OS{}
	}
	opts.MemtableSize = positiveOr(opts.MemtableSize, 4<<20)
	opts.TableSize = positiveOr(opts.TableSize, 4<<20)
	opts.BlockCacheSize = positiveOr(opts.BlockCacheSize, 8<<20)
	opts.MaxOpenTables = positiveOr(opts.MaxOpenTables, 500)
	opts.LockTimeout = cmp.Or(opts.LockTimeout, 5*time.Second)
	return opts
}

func positiveOr[N int | int64](n, fallback N) N {
	if n > 0 {
		return n
	}
	return fallback
}
