package wal

import (
	"errors"
	"io/fs"

	"example.com/terrace/part1-wal/engine/corrupt"
	"example.com/terrace/shared/vfs"
)

// Replay calls visit with each intact record, oldest first, and stops at the first
// place where there is none. It changes nothing on the disk. If a read or visit
// fails, it returns that error. A missing file is corruption.
//
// syncedSize is not used until step 1c.
func Replay(fsys vfs.FS, path string, syncedSize int64, visit func(Record) error) (Extent, error) {
	file, err := fsys.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Extent{}, corrupt.File(path, "the file is missing")
	}
	if err != nil {
		return Extent{}, err
	}
	defer file.Close()

	end, err := visitRecords(file, positionIn(path, 0), visit)
	if err != nil {
		return Extent{}, err
	}
	return Extent{Intact: end.offset, Torn: file.Size() - end.offset}, nil
}
