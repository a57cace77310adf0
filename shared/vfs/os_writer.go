package vfs

import (
	"io"
	"os"
)

// An osWriter is a file on the real disk that is open for writing.
type osWriter struct{ *os.File }

var _ Preallocator = osWriter{}

// Preallocate really writes the zeros. Truncate or fallocate would only promise
// them, and the file system would still have to record each block's first use.
func (w osWriter) Preallocate(size int64) error {
	info, err := w.Stat()
	if err != nil {
		return err
	}
	zeros := make([]byte, max(0, size-info.Size()))
	_, err = w.WriteAt(zeros, info.Size())
	return err
}

func (w osWriter) Trim() error {
	written, err := w.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return w.Truncate(written)
}
