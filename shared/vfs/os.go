package vfs

import (
	"errors"
	"io"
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
	return asWriter(os.OpenFile(path, createFlags, privateFile))
}

// Append implements FS.
func (OS) Append(path string) (Writer, error) {
	return asWriter(os.OpenFile(path, appendFlags, privateFile))
}

// Open implements FS.
func (OS) Open(path string) (Reader, error) {
	return asReader(os.Open(path))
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
	return sortedNames(os.Open(dir))
}

// SyncDir implements FS.
func (OS) SyncDir(dir string) error {
	return syncNames(os.OpenFile(dir, syncDirFlags, 0))
}

// The four functions below take the results of a call that opens a file.

func asWriter(file *os.File, err error) (Writer, error) {
	if err != nil {
		return nil, err
	}
	_, err = file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return osWriter{file}, nil
}

func asReader(file *os.File, err error) (Reader, error) {
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return osReader{file, info.Size()}, nil
}

func sortedNames(dir *os.File, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	names, err := dir.Readdirnames(0)
	slices.Sort(names)
	return names, errors.Join(err, dir.Close())
}

func syncNames(dir *os.File, err error) error {
	if err != nil {
		return err
	}
	err = dir.Sync()
	if isUnsupported(err) {
		// Some shared and network file systems have no sync for directories.
		// Nothing has failed there, and there is nothing more that we can do.
		err = nil
	}
	return errors.Join(err, dir.Close())
}

type osReader struct {
	*os.File
	size int64
}

func (r osReader) Size() int64 { return r.size }
