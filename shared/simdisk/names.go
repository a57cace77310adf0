package simdisk

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
)

// add gives a new file or directory a name that is not yet taken.
func (d *Disk) add(path string, child *node) error {
	if d.exists(path) {
		return fs.ErrExist
	}
	dir, err := d.findParent(path)
	if err != nil {
		return err
	}
	dir.changeName(nameChange{to: filepath.Base(path), node: child})
	return nil
}

// Mkdir implements vfs.FS.
func (d *Disk) Mkdir(path string) error {
	return d.do(Op{Mkdir, path}, func() error {
		return d.add(filepath.Clean(path), newDir())
	})
}

// Rename implements vfs.FS.
func (d *Disk) Rename(from, to string) error {
	return d.do(Op{Rename, from}, func() error {
		if filepath.Dir(from) != filepath.Dir(to) {
			return errors.ErrUnsupported
		}
		file, err := d.findClosedFile(from)
		if err != nil {
			return err
		}
		dir, err := d.findParent(from)
		if err != nil {
			return err
		}

		newName := filepath.Base(to)
		replaced, replaces := dir.names[newName]
		if replaces && replaced.isDir() {
			return errIsDir
		}
		if replaces && replaced.isOpen() {
			return ErrBusy
		}
		dir.changeName(nameChange{from: filepath.Base(from), to: newName, node: file})
		return nil
	})
}

// Remove implements vfs.FS.
func (d *Disk) Remove(path string) error {
	return d.do(Op{Remove, path}, func() error {
		if _, err := d.findClosedFile(path); err != nil {
			return err
		}
		dir, err := d.findParent(path)
		if err != nil {
			return err
		}
		dir.changeName(nameChange{from: filepath.Base(path)})
		return nil
	})
}

// findClosedFile returns the file at path, or ErrBusy if somebody has it open.
func (d *Disk) findClosedFile(path string) (*node, error) {
	file, err := d.findFile(path)
	if err != nil {
		return nil, err
	}
	if file.isOpen() {
		return nil, ErrBusy
	}
	return file, nil
}

// List implements vfs.FS.
func (d *Disk) List(path string) ([]string, error) {
	var names []string
	err := d.do(Op{List, path}, func() error {
		dir, err := d.findDir(path)
		if err != nil {
			return err
		}
		names = sortedNames(dir.names)
		return nil
	})
	return names, err
}

func sortedNames(names map[string]*node) []string {
	return slices.Sorted(maps.Keys(names))
}

// SyncDir implements vfs.FS.
func (d *Disk) SyncDir(path string) error {
	return d.do(Op{SyncDir, path}, func() error {
		dir, err := d.findDir(path)
		if err != nil {
			return err
		}
		for _, change := range dir.unsynced {
			change.applyTo(dir.durableNames)
		}
		dir.unsynced = nil
		return nil
	})
}
