package wal

import (
	"io"

	"example.com/terrace/part3-sstable-compaction/engine/durable"
	"example.com/terrace/shared/vfs"
)

// Writer appends records to a log. It is not safe for concurrent use. After an
// error, the only thing left to do with it is Close.
type Writer struct {
	file   vfs.Writer
	end    position // where the next record will go
	synced int64    // how many bytes are known to be durable
}

// Create starts an empty log, in place of any file at path.
func Create(fsys vfs.FS, path string) (*Writer, error) {
	writeNothing := func(io.Writer) error { return nil }
	if err := durable.Replace(fsys, path, writeNothing); err != nil {
		return nil, err
	}
	return Resume(fsys, path, 0)
}

// Resume opens a log to append to it. The file must have exactly size bytes, and
// they must all be durable.
func Resume(fsys vfs.FS, path string, size int64) (*Writer, error) {
	file, err := fsys.Append(path)
	if err != nil {
		return nil, err
	}
	return &Writer{file: file, end: positionIn(path, size), synced: size}, nil
}

// Append hands one record to the operating system. From then on it survives the death
// of the process, but not yet a power cut. The payload must have less than 4 GiB. It
// must not be empty, for the reason given in isIntact.
func (w *Writer) Append(payload []byte) error {
	record := encodeRecord(w.end, w.synced, payload)
	if _, err := w.file.Write(record); err != nil {
		return err
	}
	w.end.offset += int64(len(record))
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

// Size is the length of the log's records, in bytes.
func (w *Writer) Size() int64 { return w.end.offset }

// Close closes the file. It does not sync it.
func (w *Writer) Close() error { return w.file.Close() }
