//go:build !windows

package vfs

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

const syncDirFlags = os.O_RDONLY

// isUnsupported reports whether err says that the file system cannot sync a directory.
func isUnsupported(err error) bool {
	return errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported)
}

// retryWhileBusy has nothing to retry: on Unix a file that somebody has open
// can be renamed and removed.
func retryWhileBusy(change func() error) error { return change() }

// pin opens the directory, and looks up every later name from that handle.
func pin(path string) (*Dir, error) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &Dir{FS: pinnedFS{root: root}, Path: path, Closer: root}, nil
}

// A pinnedFS holds the files of one open directory on the real disk. It goes by
// the last element of a path alone: "db/STATE" is the file STATE in that
// directory, whatever the directory is called by now.
type pinnedFS struct {
	OS
	root *os.Root
}

func (p pinnedFS) Create(path string) (Writer, error) {
	file, err := p.root.OpenFile(filepath.Base(path), createFlags, privateFile)
	if err != nil {
		return nil, err
	}
	return newOSWriter(file)
}

func (p pinnedFS) Append(path string) (Writer, error) {
	file, err := p.root.OpenFile(filepath.Base(path), appendFlags, privateFile)
	if err != nil {
		return nil, err
	}
	return newOSWriter(file)
}

func (p pinnedFS) Open(path string) (Reader, error) {
	file, err := p.root.Open(filepath.Base(path))
	if err != nil {
		return nil, err
	}
	return newOSReader(file)
}

func (p pinnedFS) Rename(from, to string) error {
	return p.root.Rename(filepath.Base(from), filepath.Base(to))
}

func (p pinnedFS) Remove(path string) error {
	return p.root.Remove(filepath.Base(path))
}

func (p pinnedFS) List(string) ([]string, error) {
	dir, err := p.root.Open(".")
	if err != nil {
		return nil, err
	}
	return listAndClose(dir)
}

func (p pinnedFS) SyncDir(string) error {
	dir, err := p.root.Open(".")
	if err != nil {
		return err
	}
	return syncAndClose(dir)
}
