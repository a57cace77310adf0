package simdisk

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
)

// add gives n a name that is not yet taken.
func (d *Disk) add(path string, n *node) error {
	if _, err := d.find(path); err == nil {
		return fs.ErrExist
	}
	dir, err := d.findDir(filepath.Dir(path))
	if err != nil {
		return err
	}
	dir.record(change{to: filepath.Base(path), node: n})
	return nil
}

// Mkdir implements vfs.FS.
func (d *Disk) Mkdir(path string) error {
	return d.do(Op{Mkdir, path}, func() error { return d.add(filepath.Clean(path), newDir()) })
}

// Rename implements vfs.FS.
func (d *Disk) Rename(from, to string) error {
	return d.do(Op{Rename, from}, func() error {
		if filepath.Dir(from) != filepath.Dir(to) {
			return errors.ErrUnsupported
		}
		return d.move(from, filepath.Base(to))
	})
}

// Remove implements vfs.FS.
func (d *Disk) Remove(path string) error {
	return d.do(Op{Remove, path}, func() error { return d.move(path, "") })
}

// move gives the file at path a new name, or none.
func (d *Disk) move(path, name string) error {
	file, err := d.findFile(path)
	if err != nil {
		return err
	}
	dir, err := d.findDir(filepath.Dir(path))
	if err != nil {
		return err
	}
	if old := dir.names[name]; file.handles > 0 || old != nil && old.handles > 0 {
		return ErrBusy
	}
	dir.record(change{from: filepath.Base(path), to: name, node: file})
	return nil
}

// List implements vfs.FS.
func (d *Disk) List(path string) (names []string, err error) {
	err = d.do(Op{List, path}, func() error {
		dir, err := d.findDir(path)
		if err == nil {
			names = slices.Sorted(maps.Keys(dir.names))
		}
		return err
	})
	return names, err
}

// SyncDir implements vfs.FS.
func (d *Disk) SyncDir(path string) error {
	return d.do(Op{SyncDir, path}, func() error {
		dir, err := d.findDir(path)
		if err != nil {
			return err
		}
		for _, c := range dir.pending {
			c.applyTo(dir.durable)
		}
		dir.pending = nil
		return nil
	})
}
