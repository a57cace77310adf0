package durable

import (
	"errors"
	"io/fs"
	"path/filepath"

	"example.com/terrace/shared/vfs"
)

// MakeDir makes sure that dir and its parents exist, and that their names are
// durable. The path must be clean, as filepath.Clean leaves it.
func MakeDir(fsys vfs.FS, dir string) error {
	parent := filepath.Dir(dir)
	isRoot := parent == dir

	names, err := fsys.List(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !isRoot:
		return createDir(fsys, dir)
	case errors.Is(err, fs.ErrPermission):
		// The directory exists, but is somebody else's, as a parent such as /home may be.
		// We did not make it, so we need not sync its name.
		return nil
	case err != nil:
		return err
	case len(names) > 0 || isRoot:
		return nil // It has files, so an earlier Open has been here, and has synced its name.
	}

	// The directory is empty. An earlier Open may have made it and its parents, and died
	// before it had synced their names. So we sync them now.
	if err := MakeDir(fsys, parent); err != nil {
		return err
	}
	return syncParent(fsys, dir)
}

func createDir(fsys vfs.FS, dir string) error {
	if err := MakeDir(fsys, filepath.Dir(dir)); err != nil {
		return err
	}
	// Another process may make the same directory just before we do.
	err := fsys.Mkdir(dir)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncParent(fsys, dir)
}

// syncParent makes the name of dir durable.
func syncParent(fsys vfs.FS, dir string) error {
	err := fsys.SyncDir(filepath.Dir(dir))
	if errors.Is(err, fs.ErrPermission) {
		return nil // A user may own a directory, and yet not be allowed to open its parent.
	}
	return err
}
