package vfs

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// OS is the real disk. What it creates is private to the current user.
type OS struct{}

const (
	createFlags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	appendFlags = os.O_WRONLY // O_APPEND would make Write skip preallocated zeros
	privateFile = 0o600
	privateDir  = 0o700
)

var errNotDirectory = errors.New("not a directory")

// Create implements FS.
func (OS) Create(path string) (Writer, error) {
	file, err := os.OpenFile(path, createFlags, privateFile)
	if err != nil {
		return nil, err
	}
	return newOSWriter(file)
}

// Append implements FS.
func (OS) Append(path string) (Writer, error) {
	file, err := os.OpenFile(path, appendFlags, privateFile)
	if err != nil {
		return nil, err
	}
	return newOSWriter(file)
}

// Open implements FS.
func (OS) Open(path string) (Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return newOSReader(file)
}

// Rename implements FS.
func (OS) Rename(from, to string) error {
	return retryWhileBusy(func() error { return os.Rename(from, to) })
}

// Remove implements FS.
func (OS) Remove(path string) error {
	return retryWhileBusy(func() error { return os.Remove(path) })
}

// Mkdir implements FS.
func (OS) Mkdir(path string) error { return os.Mkdir(path, privateDir) }

// List implements FS.
func (OS) List(dir string) ([]string, error) {
	// Asked to list a plain file, Windows would say that it does not exist.
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, &fs.PathError{Op: "list", Path: dir, Err: errNotDirectory}
	}

	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	return listAndClose(file)
}

// SyncDir implements FS.
func (OS) SyncDir(dir string) error {
	file, err := os.OpenFile(dir, syncDirFlags, 0)
	if err != nil {
		return err
	}
	return syncAndClose(file)
}

// listAndClose returns the names in an open directory, sorted, and closes it.
func listAndClose(dir *os.File) ([]string, error) {
	const noLimit = 0
	names, err := dir.Readdirnames(noLimit)
	slices.Sort(names)
	return names, errors.Join(err, dir.Close())
}

// syncAndClose calls fsync on an open directory, and closes it.
func syncAndClose(dir *os.File) error {
	err := dir.Sync()
	if isUnsupported(err) {
		// Some shared and network file systems have no sync for directories.
		// Nothing has failed there, and there is nothing more that we can do.
		err = nil
	}
	return errors.Join(err, dir.Close())
}
