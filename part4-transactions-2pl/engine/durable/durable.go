// Package durable changes names in a directory so that the change survives a
// power cut.
//
// Syncing a file saves its bytes, but not its name. The name belongs to the
// directory, which has to be synced too.
package durable

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"example.com/terrace/shared/vfs"
)

// Replace gives the file at path the content that write produces. Whenever a
// crash comes, it leaves the old content or the new, and never a mixture. Once
// Replace has returned nil, the new content is durable.
//
// It works under the name path + ".tmp", and removes that file if it cannot be written.
func Replace(fsys vfs.FS, path string, write func(io.Writer) error) error {
	// The bytes are made durable first, under another name. If the real name reached
	// the disk before them, a crash would swap a good file for an empty one.
	tempPath := path + ".tmp"
	if err := writeSynced(fsys, tempPath, write); err != nil {
		_ = fsys.Remove(tempPath) // This file may be what has filled the disk.
		return err
	}
	if err := fsys.Rename(tempPath, path); err != nil {
		return err
	}
	return fsys.SyncDir(filepath.Dir(path))
}

// writeSynced makes a file, in place of any that a crash has left, and syncs it.
func writeSynced(fsys vfs.FS, path string, write func(io.Writer) error) error {
	err := fsys.Remove(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := fsys.Create(path)
	if err != nil {
		return err
	}
	err = write(file)
	if err == nil {
		err = file.Sync()
	}
	closeErr := file.Close()
	return errors.Join(err, closeErr)
}
