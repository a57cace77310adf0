package engine

import "example.com/terrace/shared/vfs"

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
}

func (o *Options) withDefaults() Options {
	var opts Options
	if o != nil {
		opts = *o
	}
	if opts.FS == nil {
		opts.FS = vfs.OS{}
	}
	return opts
}
