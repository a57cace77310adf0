//go:build !windows

package vfs

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

const syncDirFlags = os.O_RDONLY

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
	return &Dir{FS: pinned{root: root}, Path: path, Closer: root}, nil
}

// pinned is the files of one directory on the real disk. It goes by the last
// element of each path alone.
type pinned struct {
	OS
	root *os.Root
}

func (p pinned) Create(path string) (Writer, error) {
	return asWriter(p.root.OpenFile(filepath.Base(path), createFlags, privateFile))
}

func (p pinned) Append(path string) (Writer, error) {
	return asWriter(p.root.OpenFile(filepath.Base(path), appendFlags, privateFile))
}

func (p pinned) Open(path string) (Reader, error) {
	return asReader(p.root.Open(filepath.Base(path)))
}

func (p pinned) Rename(from, to string) error {
	return p.root.Rename(filepath.Base(from), filepath.Base(to))
}

func (p pinned) Remove(path string) error { return p.root.Remove(filepath.Base(path)) }

func (p pinned) List(string) ([]string, error) { return sortedNames(p.root.Open(".")) }

func (p pinned) SyncDir(string) error { return syncNames(p.root.Open(".")) }
