package wal

import (
	"io"

	"example.com/terrace/part1-wal/engine/durable"
	"example.com/terrace/shared/vfs"
)

// Rewrite atomically replaces the closed log at path by a durable one with the
// given records, and returns a writer at its end.
func Rewrite(fsys vfs.FS, path string, payloads [][]byte) (*Writer, error) {
	var records []byte
	end := startOf(path)
	for _, payload := range payloads {
		records = appendRecord(records, end, end.offset, payload)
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
