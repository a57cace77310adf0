package wal

import (
	"io"

	"example.com/terrace/part3-sstable-compaction/engine/durable"
	"example.com/terrace/shared/vfs"
)

// Replace starts a log that has one record, in place of any file at path. A crash
// leaves either the old file or the new log with its record.
func Replace(fsys vfs.FS, path string, payload []byte) (*Writer, error) {
	record := encodeRecord(positionIn(path, 0), 0, payload)
	err := durable.Replace(fsys, path, func(w io.Writer) error {
		_, err := w.Write(record)
		return err
	})
	if err != nil {
		return nil, err
	}
	return Resume(fsys, path, int64(len(record)))
}
