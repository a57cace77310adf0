package table

import (
	"encoding/binary"
	"errors"
	"io"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/bloom"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
)

// Reader reads one table. It is safe for concurrent use. It does not own its file,
// so there is nothing to close.
type Reader struct {
	file   io.ReaderAt
	path   string // for error messages
	filter bloom.Filter
	index  []indexEntry
	cache  blockCache
}

// A blockCache keeps some of one table's blocks in memory, by their numbers.
type blockCache interface {
	get(block int) (data []byte, found bool)
	add(block int, data []byte)
}

// noCache is the blockCache that keeps nothing.
type noCache struct{}

func (noCache) get(int) ([]byte, bool) { return nil, false }
func (noCache) add(int, []byte)        {}

// NewReader reads the footer of a table of size bytes, and then the filter and the
// index that the footer points to.
func NewReader(file io.ReaderAt, path string, size int64) (*Reader, error) {
	r := &Reader{file: file, path: path, cache: noCache{}}
	f, err := r.readFooter(size)
	if err != nil {
		return nil, err
	}
	r.filter, err = r.readSection(f.filter)
	if err != nil {
		return nil, err
	}
	r.index, err = r.readIndex(f)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// readFooter reads and decodes the footer, which ends the file.
func (r *Reader) readFooter(fileSize int64) (footer, error) {
	start := fileSize - footerSize
	data, err := r.readSection(span{start: start, end: fileSize})
	if err != nil {
		return footer{}, err
	}
	f, err := decodeFooter(data, start)
	if err != nil {
		return footer{}, corrupt.At(r.path, start, err.Error())
	}
	return f, nil
}

// readIndex reads and decodes the index that a footer points to.
func (r *Reader) readIndex(f footer) ([]indexEntry, error) {
	data, err := r.readSection(f.index)
	if err != nil {
		return nil, err
	}
	index, err := decodeIndex(data, f.filter.start)
	if err != nil {
		return nil, corrupt.At(r.path, f.index.start, err.Error())
	}
	return index, nil
}

// readSection reads a section from the file, checks it, and returns its data in
// memory of its own. A span that starts before the file, or has no room for a checksum,
// is corruption.
func (r *Reader) readSection(s span) ([]byte, error) {
	if s.start < 0 || s.length() < checksumSize {
		return nil, corrupt.At(r.path, max(s.start, 0), "a section is too short")
	}
	section := make([]byte, s.length())
	if err := r.readAt(section, s.start); err != nil {
		return nil, err
	}
	return r.verify(section, s.start)
}

// readAt fills buffer with the bytes at an offset in the file. A file that ends too
// soon is corrupt. Any other error is the disk's, and is passed on.
func (r *Reader) readAt(buffer []byte, offset int64) error {
	n, err := r.file.ReadAt(buffer, offset)
	if n == len(buffer) {
		return nil
	}
	if errors.Is(err, io.EOF) {
		return corrupt.At(r.path, offset+int64(n), "the file ends too soon")
	}
	return err
}

// verify checks the section that was read at offset, and returns it without its
// checksum. No byte of a table is used before it has passed through here.
func (r *Reader) verify(section []byte, offset int64) ([]byte, error) {
	dataSize := len(section) - checksumSize
	data := section[:dataSize]
	storedChecksum := binary.LittleEndian.Uint32(section[dataSize:])
	if checksum(data) != storedChecksum {
		return nil, corrupt.At(r.path, offset, "checksum mismatch")
	}
	return data, nil
}
