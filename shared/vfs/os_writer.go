package vfs

import (
	"errors"
	"io"
	"os"
)

// An osWriter is a file on the real disk that is open for writing.
type osWriter struct{ *os.File }

var _ Preallocator = osWriter{}

// newOSWriter takes over an open file, and moves to its end. If it fails, it closes the file.
func newOSWriter(file *os.File) (Writer, error) {
	if _, err := file.Seek(0, io.SeekEnd); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return osWriter{File: file}, nil
}

// Preallocate really writes the zeros. Truncate or fallocate would only promise
// them, and the file system would still have to record each block's first use.
func (w osWriter) Preallocate(size int64) error {
	info, err := w.Stat()
	if err != nil {
		return err
	}
	end := info.Size()
	if size <= end {
		return nil
	}

	// WriteAt does not move the file's offset, so Write goes on from where it was.
	zeros := make([]byte, size-end)
	_, err = w.WriteAt(zeros, end)
	return err
}

// Trim cuts the file at its offset, which is where the next Write would begin.
func (w osWriter) Trim() error {
	offset, err := w.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return w.Truncate(offset)
}
