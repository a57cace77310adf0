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

// A lockMode says who else may hold a lock.
type lockMode int

const (
	exclusive lockMode = iota // nobody else may
	shared                    // other readers may
)

// Lock implements FS. On Unix it also locks the directory that holds the file.
func (OS) Lock(path string) (io.Closer, error) {
	dirLock, err := lockDirectory(filepath.Dir(path), exclusive)
	if err != nil {
		return nil, err
	}

	fileLock, err := tryLock(flock.New(path), exclusive)
	if err != nil {
		return nil, errors.Join(err, dirLock.Close())
	}
	return closers{fileLock, dirLock}, nil
}

// LockShared implements SharedLocker.
func (OS) LockShared(path string) (io.Closer, error) {
	dirLock, err := lockDirectory(filepath.Dir(path), shared)
	if err != nil {
		return nil, err
	}

	fileLock, err := lockExisting(path, shared)
	if errors.Is(err, fs.ErrNotExist) {
		return dirLock, nil // a copy of a directory may have come without the file
	}
	if err != nil {
		return nil, errors.Join(err, dirLock.Close())
	}
	return closers{fileLock, dirLock}, nil
}

func lockDirectory(dir string, mode lockMode) (io.Closer, error) {
	if !locksDirectories {
		return nothingToClose, nil
	}
	return lockExisting(dir, mode)
}

// lockExisting locks a file or a directory, and does not create it.
func lockExisting(path string, mode lockMode) (io.Closer, error) {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	return tryLock(lock, mode)
}

// tryLock takes a lock or returns ErrLocked. It never waits.
func tryLock(lock *flock.Flock, mode lockMode) (io.Closer, error) {
	var taken bool
	var err error
	if mode == shared {
		taken, err = lock.TryRLock()
	} else {
		taken, err = lock.TryLock()
	}

	if err != nil {
		return nil, err
	}
	if !taken {
		return nil, &fs.PathError{Op: "lock", Path: lock.Path(), Err: ErrLocked}
	}
	return lock, nil
}
