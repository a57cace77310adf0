package wal

import (
	"io"

	"example.com/terrace/part1-wal/engine/durable"
	"example.com/terrace/shared/vfs"
)

// Rewrite atomically replaces the closed log at path by a durable one with the
// given records, and returns a writer at its end.
func Rewrite(fsys vfs.FS, path string, payloads [][]byte) (*Writer, error) {
	var content []byte
	for _, payload := range payloads {
		at := positionIn(path, int64(len(content)))

		// Nobody sees the file until all of it is synced. So each header can say
		// that all the bytes before it are synced.
		synced := at.offset
		record := encodeRecord(at, synced, payload)
		content = append(content, record...)
	}

	writeContent := func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
	if err := durable.Replace(fsys, path, writeContent); err != nil {
		return nil, err
	}
	return Resume(fsys, path, int64(len(content)))
}
