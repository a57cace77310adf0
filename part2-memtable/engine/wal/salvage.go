package wal

import (
	"io"

	"example.com/terrace/part2-memtable/engine/durable"
	"example.com/terrace/shared/vfs"
)

// Salvage replaces a log by a durable copy of its first size bytes.
//
// It would not be enough to cut off the torn tail and sync. Say that the last process
// appended some records, and that its sync failed. Replay still finds them in the cache, but
// Linux never tries to save them again. Only bytes that we write anew are sure to be saved.
func Salvage(fsys vfs.FS, path string, size int64) error {
	return durable.Replace(fsys, path, func(w io.Writer) error {
		old, err := fsys.Open(path)
		if err != nil {
			return err
		}
		defer old.Close()
		intactPart := io.NewSectionReader(old, 0, size)
		_, err = io.CopyN(w, intactPart, size)
		return err
	})
}
