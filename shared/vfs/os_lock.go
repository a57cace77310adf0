package vfs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// The locks here are flock's, because the other kind of Unix lock, fcntl, would
// let the same process in twice.
//
// A lock on a file is not enough on Unix. Somebody may take the file for stale
// and remove it, and the next program would then lock a new file of that name.
// So the directory that holds the file is locked too. Windows cannot lock a
// directory, and has no need to: it does not let an open file be removed.
const locksDirectories = runtime.GOOS != "windows"

// Lock implements FS. On Unix it also locks the directory that holds the file.
func (OS) Lock(path string) (io.Closer, error) {
	dirLock, err := lockDirectory(filepath.Dir(path), (*flock.Flock).TryLock)
	if err != nil {
		return nil, err
	}
	fileLock, err := take(flock.New(path), (*flock.Flock).TryLock)
	if err != nil {
		return nil, errors.Join(err, dirLock.Close())
	}
	return closers{fileLock, dirLock}, nil
}

// LockShared implements SharedLocker.
func (OS) LockShared(path string) (io.Closer, error) {
	dirLock, err := lockDirectory(filepath.Dir(path), (*flock.Flock).TryRLock)
	if err != nil {
		return nil, err
	}
	fileLock, err := take(existing(path), (*flock.Flock).TryRLock)
	if errors.Is(err, fs.ErrNotExist) {
		return dirLock, nil // a copy of a directory may have come without the file
	}
	if err != nil {
		return nil, errors.Join(err, dirLock.Close())
	}
	return closers{fileLock, dirLock}, nil
}

// tryLock is Flock.TryLock for a writer, or Flock.TryRLock for a reader.
type tryLock func(*flock.Flock) (bool, error)

func lockDirectory(dir string, try tryLock) (io.Closer, error) {
	if !locksDirectories {
		return closers{}, nil
	}
	return take(existing(dir), try)
}

// existing returns a lock that does not create its file.
func existing(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_RDONLY))
}

func take(lock *flock.Flock, try tryLock) (io.Closer, error) {
	taken, err := try(lock)
	if err != nil {
		return nil, err
	}
	if !taken {
		return nil, &fs.PathError{Op: "lock", Path: lock.Path(), Err: ErrLocked}
	}
	return lock, nil
}

// closers closes several things, in order.
type closers []io.Closer

func (all closers) Close() (err error) {
	for _, closer := range all {
		err = errors.Join(err, closer.Close())
	}
	return err
}
