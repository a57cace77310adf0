package simdisk

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"example.com/terrace/shared/vfs"
)

// Lock implements vfs.FS. As on Unix, it locks the directory that holds the file.
func (d *Disk) Lock(path string) (lock io.Closer, err error) {
	err = d.do(Op{Lock, path}, func() error {
		dir, err := d.findDir(filepath.Dir(path))
		if err != nil {
			return err
		}
		if dir.locked || dir.readers > 0 {
			return vfs.ErrLocked
		}
		err = d.add(path, &node{})
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		dir.locked = true
		h := d.newHandle(path, dir)
		h.unlock = func() { dir.locked = false }
		lock = h
		return nil
	})
	return lock, err
}

// LockShared implements vfs.SharedLocker.
func (d *Disk) LockShared(path string) (lock io.Closer, err error) {
	err = d.do(Op{LockShared, path}, func() error {
		dir, err := d.findDir(filepath.Dir(path))
		if err != nil {
			return err
		}
		if dir.locked {
			return vfs.ErrLocked
		}
		dir.readers++
		h := d.newHandle(path, dir)
		h.unlock = func() { dir.readers-- }
		lock = h
		return nil
	})
	return lock, err
}
