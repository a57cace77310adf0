package wal

import (
	"io"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/shared/vfs"
)

// maxKeptBuffer stops one huge record from holding its memory for good.
const maxKeptBuffer = 1 << 20

// Writer appends records to a log. It is not safe for concurrent use, and
// after an error the only thing left to do with it is Close.
type Writer struct {
	file   vfs.Writer
	end    position
	synced int64
	buf    []byte
}

// Create starts a log with the given records, in place of any file at path.
func Create(fsys vfs.FS, path string, payloads ...[]byte) (*Writer, error) {
	var records []byte
	end := startOf(path)
	for _, payload := range payloads {
		records = appendRecord(records, end, 0, payload)
		end.offset = int64(len(records))
	}
	err := durable.Replace(fsys, path, func(w io.Writer) error {
		_, err := w.Write(records)
		return err
	})
	if err != nil {
		return nil, err
	}
	return Resume(fsys, path, end.offset)
}

// Resume opens a log of exactly size bytes, all durable, to append to it.
func Resume(fsys vfs.FS, path string, size int64) (*Writer, error) {
	file, err := fsys.Append(path)
	if err != nil {
		return nil, err
	}
	end := startOf(path)
	end.offset = size
	return &Writer{file: file, end: end, synced: size}, nil
}

// Append hands records, each of less than 4 GiB, to the operating system in one
// call. From then on they survive the death of the process, but not yet a power cut.
func (w *Writer) Append(payloads ...[]byte) error {
	records := w.buf[:0]
	end := w.end
	for _, payload := range payloads {
		records = appendRecord(records, end, w.synced, payload)
		end.offset += HeaderSize + int64(len(payload))
	}
	if cap(records) <= maxKeptBuffer {
		w.buf = records
	}
	if _, err := w.file.Write(records); err != nil {
		return err
	}
	w.end = end
	return nil
}

// Sync makes every record appended so far survive a power cut.
func (w *Writer) Sync() error {
	if w.synced == w.Size() {
		return nil
	}
	if err := w.file.Sync(); err != nil {
		return err
	}
	w.synced = w.Size()
	return nil
}

// Size is the length of the log in bytes.
func (w *Writer) Size() int64 { return w.end.offset }

// Close closes the file. It does not sync it.
func (w *Writer) Close() error { return w.file.Close() }
