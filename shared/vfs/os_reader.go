package vfs

import (
	"errors"
	"os"
)

// An osReader is a file on the real disk that is open for reading.
type osReader struct {
	*os.File
	size int64
}

// newOSReader takes over an open file. If it fails, it closes the file.
func newOSReader(file *os.File) (Reader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return osReader{File: file, size: info.Size()}, nil
}

func (r osReader) Size() int64 { return r.size }
