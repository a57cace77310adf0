package simdisk

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// find returns the node at path. Absolute and relative paths share one root.
// The caller holds d.mu, as it does for the rest of this file.
func (d *Disk) find(path string) (*node, error) {
	path = filepath.ToSlash(filepath.Clean(path))
	current := d.root
	for name := range strings.SplitSeq(path, "/") {
		if name == "" || name == "." {
			continue
		}
		if !current.isDir() {
			return nil, errNotDir
		}
		current = current.names[name]
		if current == nil {
			return nil, fs.ErrNotExist
		}
	}
	return current, nil
}

func (d *Disk) findDir(path string) (*node, error) {
	found, err := d.find(path)
	if err != nil {
		return nil, err
	}
	if !found.isDir() {
		return nil, errNotDir
	}
	return found, nil
}

func (d *Disk) findFile(path string) (*node, error) {
	found, err := d.find(path)
	if err != nil {
		return nil, err
	}
	if found.isDir() {
		return nil, errIsDir
	}
	return found, nil
}

// findParent returns the directory that holds path. The path itself need not exist.
func (d *Disk) findParent(path string) (*node, error) {
	return d.findDir(filepath.Dir(path))
}

func (d *Disk) exists(path string) bool {
	_, err := d.find(path)
	return err == nil
}
