package wal

import (
	"io"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/shared/vfs"
)

// Salvage replaces a log by a durable copy of its first size bytes.
//
// Cutting off the torn tail and syncing would not be enough. If an earlier
// sync failed, Linux still shows us the records it could not write, and will
// never try them again. Only bytes that we write anew are sure to be saved.
func Salvage(fsys vfs.FS, path string, size int64) error {
	return durable.Replace(fsys, path, func(w io.Writer) error {
		old, err := fsys.Open(path)
		if err != nil {
			return err
		}
		defer old.Close()
		_, err = io.CopyN(w, io.NewSectionReader(old, 0, size), size)
		return err
	})
}
