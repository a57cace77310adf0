package simdisk

import (
	"io/fs"
	"slices"
)

// Edit replaces a file's bytes behind the program's back, as failing hardware
// would. The function gets a copy that it may change; its result is durable.
func (d *Disk) Edit(path string, edit func(data []byte) []byte) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	file, err := d.findFile(path)
	if err != nil {
		return &fs.PathError{Op: "edit", Path: path, Err: err}
	}

	data := slices.Clone(file.content())
	file.data = edit(data)
	file.preallocated = 0
	file.failedSyncs = nil
	file.markSynced()
	return nil
}
