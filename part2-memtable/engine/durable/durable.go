// Package durable changes names in a directory so that the change survives a
// power cut.
//
// Syncing a file saves its bytes, but not its name: the name belongs to the
// directory, which has to be synced too.
package durable

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"example.com/terrace/shared/vfs"
)

// Replace gives the file at path the content that write produces. A crash at
// any moment leaves the old content or the new, never a mixture.
func Replace(fsys vfs.FS, path string, write func(io.Writer) error) error {
	temp := path + ".tmp"
	if err := fsys.Remove(temp); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f, err := fsys.Create(temp)
	if err != nil {
		return err
	}
	// The bytes go first. If the new name reached the disk before them, a
	// crash would swap a good file for an empty one.
	err = write(f)
	if err == nil {
		err = f.Sync()
	}
	err = errors.Join(err, f.Close())
	if err != nil {
		_ = fsys.Remove(temp) // it may be what has filled the disk
		return err
	}
	if err := fsys.Rename(temp, path); err != nil {
		return err
	}
	return fsys.SyncDir(filepath.Dir(path))
}

// MakeDir makes sure that dir, a clean path, exists, and its parents too.
func MakeDir(fsys vfs.FS, dir string) error {
	names, err := fsys.List(dir)
	if errors.Is(err, fs.ErrPermission) {
		return nil // it is there, and somebody else's to look after
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent := filepath.Dir(dir)
	if len(names) > 0 || parent == dir {
		return err
	}

	// It is missing or empty. An empty one may be the work of a process that
	// died before its sync, so both cases take the same steps.
	if err := MakeDir(fsys, parent); err != nil {
		return err
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fsys.Mkdir(dir)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	err = fsys.SyncDir(parent)
	if errors.Is(err, fs.ErrPermission) {
		return nil // a user may own a directory and yet not be allowed to open its parent
	}
	return err
}
