package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/shared/vfs"
)

// openDirectory makes the directory if need be, checks that it is not somebody
// else's, and locks it.
func openDirectory(path string, opts Options) (*vfs.Dir, error) {
	if !opts.ReadOnly {
		if err := durable.MakeDir(opts.FS, path); err != nil {
			return nil, fmt.Errorf("%w; name a directory that you can write to", err)
		}
	}
	if err := checkBeforeLocking(opts.FS, path); err != nil {
		return nil, err
	}

	// Two writers would each append to the log as if they knew where it ends.
	// Readers can share a directory, but not with a writer.
	dir, err := vfs.OpenDir(opts.FS, path, opts.ReadOnly)
	if errors.Is(err, vfs.ErrLocked) {
		return nil, fmt.Errorf("%w; close the program that has it open, or use another directory", ErrInUse)
	}
	return dir, err
}

// checkBeforeLocking refuses now a directory that recovery would refuse later,
// if taking the lock would leave a new file in it.
func checkBeforeLocking(fsys vfs.FS, path string) error {
	names, err := fsys.List(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: the directory does not exist", ErrNoDatabase)
	}
	if err != nil || slices.Contains(names, vfs.LockName) {
		return err
	}
	_, err = state.Read(fsys, path, part)
	return err
}

// readState says what the directory holds. The caller has locked it.
func (db *DB) readState() (state.State, error) {
	found, err := state.Read(db.opts.FS, db.dir, part)
	if err != nil {
		return state.State{}, err
	}
	if found.IsNew() && db.opts.ReadOnly {
		return state.State{}, fmt.Errorf("%w, and none is made when opening read-only", ErrNoDatabase)
	}
	return found, nil
}
