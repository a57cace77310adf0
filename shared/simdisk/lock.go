package simdisk

import (
	"io"

	"example.com/terrace/shared/vfs"
)

// Lock implements vfs.FS. As on Unix, it locks the directory that holds the file.
func (d *Disk) Lock(path string) (io.Closer, error) {
	var lock io.Closer
	err := d.do(Op{Lock, path}, func() error {
		dir, err := d.findParent(path)
		if err != nil {
			return err
		}
		if dir.locked || dir.sharedLocks > 0 {
			return vfs.ErrLocked
		}
		if !d.exists(path) {
			if err := d.add(path, &node{}); err != nil {
				return err
			}
		}

		dir.locked = true
		held := d.newHandle(path, dir)
		held.unlock = func() { dir.locked = false }
		lock = held
		return nil
	})
	return lock, err
}

// LockShared implements vfs.SharedLocker.
func (d *Disk) LockShared(path string) (io.Closer, error) {
	var lock io.Closer
	err := d.do(Op{LockShared, path}, func() error {
		dir, err := d.findParent(path)
		if err != nil {
			return err
		}
		if dir.locked {
			return vfs.ErrLocked
		}

		dir.sharedLocks++
		held := d.newHandle(path, dir)
		held.unlock = func() { dir.sharedLocks-- }
		lock = held
		return nil
	})
	return lock, err
}
