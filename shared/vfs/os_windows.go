package vfs

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// Windows flushes a directory only through a handle that may write to it.
const syncDirFlags = os.O_WRONLY | windows.O_FILE_FLAG_BACKUP_SEMANTICS

// isUnsupported reports whether err says that the file system cannot sync a directory.
func isUnsupported(err error) bool {
	return errors.Is(err, windows.ERROR_INVALID_FUNCTION) ||
		errors.Is(err, windows.ERROR_INVALID_PARAMETER) ||
		errors.Is(err, errors.ErrUnsupported)
}

const (
	busyPause    = 10 * time.Millisecond
	busyAttempts = 200 // two seconds in all
)

// retryWhileBusy repeats a rename or a removal that Windows refuses because
// somebody has the file open. Virus scanners and search indexers open new files
// briefly, unasked.
func retryWhileBusy(change func() error) error {
	var err error
	for range busyAttempts {
		err = change()
		if !isBusy(err) {
			return err
		}
		time.Sleep(busyPause)
	}
	return err
}

func isBusy(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) ||
		errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// pin makes the path absolute and follows its symbolic links. That is enough
// here: Windows does not let a directory be renamed while a file in it is open.
func pin(path string) (*Dir, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return nil, err
	}
	return &Dir{FS: OS{}, Path: resolved, Closer: nothingToClose}, nil
}
