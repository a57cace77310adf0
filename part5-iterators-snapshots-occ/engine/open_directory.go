package engine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/shared/vfs"
)

// A directory is the database's directory, which stays locked while the DB is open.
type directory struct {
	fs       vfs.FS
	path     string
	readOnly bool
	fileLock io.Closer

	// lastFileNumber is the highest number that any log or table has in its name.
	lastFileNumber atomic.Uint64
}

// openDirectory makes the directory if it is missing, and locks it.
func openDirectory(path string, opts Options) (*directory, error) {
	if !opts.ReadOnly {
		if err := durable.MakeDir(opts.FS, path); err != nil {
			return nil, fmt.Errorf("%w; name a directory that you can write to", err)
		}
	}
	if err := checkBeforeLocking(opts.FS, path); err != nil {
		return nil, err
	}

	// Without the lock, two processes could append to one log and overwrite each
	// other's records. Readers can share the lock, but not with a writer.
	locked, err := vfs.OpenDir(opts.FS, path, opts.ReadOnly)
	if errors.Is(err, vfs.ErrLocked) {
		return nil, fmt.Errorf("%w; close the program that has it open, or use another directory", ErrInUse)
	}
	if err != nil {
		return nil, err
	}

	// On the real disk, locked.Path is absolute, so a later os.Chdir cannot mislead us.
	return &directory{fs: locked.FS, path: locked.Path, readOnly: opts.ReadOnly, fileLock: locked}, nil
}

// checkBeforeLocking refuses a directory that is not ours. Locking creates a file
// named LOCK, and we must not leave one among somebody else's files.
func checkBeforeLocking(fsys vfs.FS, path string) error {
	names, err := fsys.List(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: the directory does not exist", ErrNoDatabase)
	}
	if err != nil {
		return err
	}
	if slices.Contains(names, vfs.LockName) {
		return nil // LOCK exists already, so locking will leave nothing behind.
	}
	// state.Read fails if the directory holds files and is not a database.
	_, err = state.Read(fsys, path, part)
	return err
}

// pathOf returns the path of a file in the directory.
func (d *directory) pathOf(name string) string {
	return filepath.Join(d.path, name)
}

// newFileNumber returns a number for a new log or table.
func (d *directory) newFileNumber() uint64 {
	return d.lastFileNumber.Add(1)
}

// sync makes the names of the directory's files durable.
func (d *directory) sync() error {
	return d.fs.SyncDir(d.path)
}

// unlock lets others open the directory.
func (d *directory) unlock() error {
	return d.fileLock.Close()
}
