package vfs

import (
	"errors"
	"io/fs"
	"syscall"
)

// Sync calls fdatasync. Like fsync, that saves the file's bytes and its length.
// Unlike fsync, it does not wait to save the time of the last change. For a
// preallocated file, that time is often the only reason for a second wait.
func (w osWriter) Sync() error {
	raw, err := w.SyscallConn()
	if err != nil {
		return err
	}
	var syncErr error
	err = raw.Control(func(descriptor uintptr) {
		syncErr = fdatasync(int(descriptor))
	})
	if err != nil {
		syncErr = fs.ErrClosed // Control fails only if the file has been closed.
	}
	if syncErr != nil {
		return &fs.PathError{Op: "sync", Path: w.Name(), Err: syncErr}
	}
	return nil
}

// fdatasync makes the system call, and makes it again if a signal interrupts it.
func fdatasync(descriptor int) error {
	for {
		err := syscall.Fdatasync(descriptor)
		if !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}
